/** Preconditions, postconditions and invariants on messages. Only this package loads Saxon. */
@NullMarked
package org.choreogate.conformance.contract;

import org.jspecify.annotations.NullMarked;
