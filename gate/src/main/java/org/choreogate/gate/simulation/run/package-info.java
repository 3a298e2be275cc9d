/** Runs of a conversation's model: what their steps mean, and a few that cover every message. */
@NullMarked
package org.choreogate.gate.simulation.run;

import org.jspecify.annotations.NullMarked;
