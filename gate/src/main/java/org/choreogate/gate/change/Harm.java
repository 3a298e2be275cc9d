package org.choreogate.gate.change;

import java.util.List;
import org.choreogate.gate.party.Signal;

/**
 * What the new version can do to a partner that the old one did not.
 *
 * @param breaks whether some partner is sure to hang or fail, rather than only at risk
 * @param text a predicate about the process
 * @param cause the message that it is about
 * @param history what the partner has sent and taken until then
 */
record Harm(boolean breaks, String text, Signal cause, List<Signal> history) {}
