/** The SOAP messages of a run. */
@NullMarked
package org.choreogate.gate.simulation.soap;

import org.jspecify.annotations.NullMarked;
