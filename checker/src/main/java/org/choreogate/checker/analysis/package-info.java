/** Searches of a network for errors, deadlocks, endless loops and chosen actions. */
@NullMarked
package org.choreogate.checker.analysis;

import org.jspecify.annotations.NullMarked;
