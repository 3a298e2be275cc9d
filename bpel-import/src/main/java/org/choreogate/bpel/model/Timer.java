package org.choreogate.bpel.model;

import java.time.Duration;
import java.util.Optional;

/**
 * When a wait ends or an alarm first fires.
 *
 * @param duration the time to wait, if it is a constant of fixed length
 */
public record Timer(Optional<Duration> duration, Position position) {}
