/** What a new version changes for the partners of the old one. */
@NullMarked
package org.choreogate.gate.change;

import org.jspecify.annotations.NullMarked;
