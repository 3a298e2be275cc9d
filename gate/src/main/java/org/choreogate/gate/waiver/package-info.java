/** Findings that someone has accepted for a time. */
@NullMarked
package org.choreogate.gate.waiver;

import org.jspecify.annotations.NullMarked;
