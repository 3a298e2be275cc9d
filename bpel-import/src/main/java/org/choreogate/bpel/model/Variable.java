package org.choreogate.bpel.model;

import java.util.Optional;

/** A declared variable, or one that a catch, an event handler or a forEach declares implicitly. */
public record Variable(String name, Optional<DataType> type, Optional<Copy.Source> initialValue, Position position) {}
