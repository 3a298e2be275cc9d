/** Checks charts on their own. */
@NullMarked
package org.choreogate.gate.scenario;

import org.jspecify.annotations.NullMarked;
