/** Computation tree logic over the actions of a network. */
@NullMarked
package org.choreogate.checker.ctl;

import org.jspecify.annotations.NullMarked;
