/** Results as people and programs read them. */
@NullMarked
package org.choreogate.gate.report;

import org.jspecify.annotations.NullMarked;
