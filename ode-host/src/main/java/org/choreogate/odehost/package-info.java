/**
 * An integration layer for Apache ODE on CXF, for tests. It stands in for ODE's Axis2 layer, and puts the same things
 * on the wire in the same way: addressing and session headers, faults, and one-way messages that nothing waits for.
 */
@NullMarked
package org.choreogate.odehost;

import org.jspecify.annotations.NullMarked;
