/** The FSP language of Magee and Kramer: from a syntax tree to a network of transition systems. */
@NullMarked
package org.choreogate.checker.fsp;

import org.jspecify.annotations.NullMarked;
