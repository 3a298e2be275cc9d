package org.choreogate.checker.fsp;

import org.choreogate.checker.fsp.syntax.Place;

/** A reference to a local process that does not exist, such as one past its range. It stands for {@code ERROR}. */
public record Undefined(String name, Place at) {}
