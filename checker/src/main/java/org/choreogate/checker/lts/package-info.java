/** Labelled transition systems and their parallel composition, as the compiler makes them and the analyses take them. */
@NullMarked
package org.choreogate.checker.lts;

import org.jspecify.annotations.NullMarked;
