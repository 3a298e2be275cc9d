/** Queries in CTL, in the names of a deployment or of its charts. */
@NullMarked
package org.choreogate.gate.query;

import org.jspecify.annotations.NullMarked;
