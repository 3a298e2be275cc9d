/** The gate for Java programs. Start at {@link org.choreogate.gate.api.Choreogate}. */
@NullMarked
package org.choreogate.gate.api;

import org.jspecify.annotations.NullMarked;
