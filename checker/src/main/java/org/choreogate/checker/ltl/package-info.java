/** Fluent linear temporal logic: formulas, their monitors, and their check under fair choice. */
@NullMarked
package org.choreogate.checker.ltl;

import org.jspecify.annotations.NullMarked;
