/** What {@code simulate} does, and how it tells of it. */
@NullMarked
package org.choreogate.gate.simulation;

import org.jspecify.annotations.NullMarked;
