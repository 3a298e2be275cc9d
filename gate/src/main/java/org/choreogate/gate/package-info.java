/** One deployment in, one verdict out. */
@NullMarked
package org.choreogate.gate;

import org.jspecify.annotations.NullMarked;
