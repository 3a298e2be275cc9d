/** Turns every dialect, and the vendors' extensions, into the one process model. Ill-formed input never stops it. */
@NullMarked
package org.choreogate.bpel.lower;

import org.jspecify.annotations.NullMarked;
