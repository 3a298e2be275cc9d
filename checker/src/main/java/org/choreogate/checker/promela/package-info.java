/** Networks as Promela, so that SPIN can confirm a verdict. */
@NullMarked
package org.choreogate.checker.promela;

import org.jspecify.annotations.NullMarked;
