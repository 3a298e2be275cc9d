/** Processes as they are written, with the definitions that each one sees. */
@NullMarked
package org.choreogate.bpel.source;

import org.jspecify.annotations.NullMarked;
