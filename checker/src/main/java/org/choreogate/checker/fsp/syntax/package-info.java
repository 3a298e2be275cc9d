/** FSP's syntax tree, which the parser reads from text and the translations build directly. */
@NullMarked
package org.choreogate.checker.fsp.syntax;

import org.jspecify.annotations.NullMarked;
