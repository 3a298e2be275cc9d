package org.choreogate.checker.fsp;

import org.choreogate.checker.lts.Network;

/** A compiled process. A flat composite keeps its components in order, each named after its process. */
public record Model(String name, Network network) {}
