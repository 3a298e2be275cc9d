/** FSP as text: the parser and the printer. */
@NullMarked
package org.choreogate.checker.fsp.text;

import org.jspecify.annotations.NullMarked;
