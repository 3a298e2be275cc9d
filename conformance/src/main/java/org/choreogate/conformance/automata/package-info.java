/** Follows every state that a conversation's messages allow. Nothing here is safe for several threads. */
@NullMarked
package org.choreogate.conformance.automata;

import org.jspecify.annotations.NullMarked;
