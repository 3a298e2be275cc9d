/** Context-free behaviour: procedures that call each other to any depth, and what can be decided about them. */
@NullMarked
package org.choreogate.checker.grammar;

import org.jspecify.annotations.NullMarked;
