/** Decides which process each partner link reaches, from the engines' descriptors or else from the types. */
@NullMarked
package org.choreogate.bpel.wiring;

import org.jspecify.annotations.NullMarked;
