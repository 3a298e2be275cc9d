package org.choreogate.gate.query;

import java.util.List;
import java.util.Set;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.ctl.Subject;
import org.choreogate.gate.result.Finding;

/** What is queried: a deployment, or charts alone. */
interface Topic {
    Vocabulary vocabulary();

    /** The conversations, with at least these atoms. */
    Scenes scenes(Set<String> atoms) throws UnusableInputException;

    /** @param missing why these may not be all that can happen, one sentence for each reason */
    record Scenes(List<Scene> scenes, List<String> missing) {}

    /**
     * @param name as in "the conversation of shop"
     * @param bound says what the model has too little of
     * @param knowsDeadlocks false if the subject takes an idle service for one too
     */
    record Scene(
            String name, Position position, Subject subject, Teller teller, String bound, boolean knowsDeadlocks) {}

    /** Puts a run in the users' words. */
    interface Teller {
        Finding tell(List<String> labels, Finding bare);
    }
}
