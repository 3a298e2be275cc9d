/** Exports a deployment for the monitor, and replays recorded traffic against it. */
@NullMarked
package org.choreogate.gate.monitor;

import org.jspecify.annotations.NullMarked;
