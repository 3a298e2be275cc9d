/** Who exchanges which messages with whom, in which order, and which organization each belongs to. */
@NullMarked
package org.choreogate.gate.party;

import org.jspecify.annotations.NullMarked;
