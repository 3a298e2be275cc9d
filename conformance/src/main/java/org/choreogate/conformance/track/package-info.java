/** Sorts events into conversations, judges them, and keeps deadlines and bounds. */
@NullMarked
package org.choreogate.conformance.track;

import org.jspecify.annotations.NullMarked;
