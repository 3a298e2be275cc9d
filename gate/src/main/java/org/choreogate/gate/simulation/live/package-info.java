/** Plays the open partners of a running service. */
@NullMarked
package org.choreogate.gate.simulation.live;

import org.jspecify.annotations.NullMarked;
