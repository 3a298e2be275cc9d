/** Decides whether a receiver's schemas accept all that a sender's do, and shows a message where they do not. */
@NullMarked
package org.choreogate.bpel.schema.compare;

import org.jspecify.annotations.NullMarked;
