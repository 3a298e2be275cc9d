/** The descriptors of each family of engines. */
@NullMarked
package org.choreogate.bpel.engines;

import org.jspecify.annotations.NullMarked;
