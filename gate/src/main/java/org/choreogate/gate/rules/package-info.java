/** The catalogue of rules: their names, default severities and explanations. */
@NullMarked
package org.choreogate.gate.rules;

import org.jspecify.annotations.NullMarked;
