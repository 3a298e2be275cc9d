/** Checks of models that users write in FSP. */
@NullMarked
package org.choreogate.gate.fsp;

import org.jspecify.annotations.NullMarked;
