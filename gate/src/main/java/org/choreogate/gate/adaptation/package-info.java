/** Finds where adaptations apply, reports their hazards, and weaves them into the processes that are checked. */
@NullMarked
package org.choreogate.gate.adaptation;

import org.jspecify.annotations.NullMarked;
