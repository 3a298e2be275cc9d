package org.choreogate.routes.admission;

import java.util.Optional;
import org.choreogate.gate.result.Verdict;
import org.choreogate.routes.store.Decisions;

/**
 * The gateway's answer to a change.
 *
 * @param id its number in the history; a dry run has none
 * @param admitted for a dry run, whether it would be
 */
public record Decision(Optional<Long> id, Verdict verdict, boolean admitted, Decisions.Text text) {}
