package org.choreogate.gate.result;

import java.util.List;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.plan.Bounds;

/**
 * The run of the model that a finding tells of, whole, so that it can be played again.
 *
 * @param entries where the processes stand that begin its conversation
 * @param alone whether that is one process with all its partners open
 * @param labels may hold some of a property that watched the run
 */
public record Run(List<Position> entries, boolean alone, Bounds bounds, List<String> labels) {}
