/** The interface rules: the two ends of each wire agree on operations, patterns, faults and messages. */
@NullMarked
package org.choreogate.bpel.rules.wire;

import org.jspecify.annotations.NullMarked;
