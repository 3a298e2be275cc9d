/** The way in: paths to a deployment. */
@NullMarked
package org.choreogate.bpel;

import org.jspecify.annotations.NullMarked;
