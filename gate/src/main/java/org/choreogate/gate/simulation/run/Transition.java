package org.choreogate.gate.simulation.run;

import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Remark;
import org.choreogate.translator.map.Detail;
import org.choreogate.translator.map.Meaning;

/**
 * An activity's sending or taking of a message, whatever its instance and its data. Each fault of a call is one.
 *
 * @param fault its local name, or empty for a request or a normal answer
 */
public record Transition(
        String process, Detail.Act act, String link, String operation, String fault, Position position) {
    private static final String UNDECLARED = Meaning.PROVIDER_FAILED.getLocalPart();

    /** An answer from another process counts where it is sent. */
    static Optional<Transition> of(Detail.Handled step) {
        return step.act() == Detail.Act.GET_ANSWER && !step.isOpen()
                ? Optional.empty()
                : Optional.of(new Transition(
                        step.process().toString(),
                        step.act(),
                        step.link(),
                        step.message().operation().name(),
                        step.fault().map(QName::getLocalPart).orElse(""),
                        step.message().position()));
    }

    /** Whether it is the engine's answer after an uncaught fault, which no activity sends. */
    boolean isImplied() {
        return fault.equals(UNDECLARED);
    }

    /** As in "the fault declined". */
    static String describe(String fault) {
        return fault.equals(UNDECLARED) ? "an undeclared fault" : "the fault " + fault;
    }

    public Remark remark() {
        String answer = (fault.isEmpty() ? "the reply" : describe(fault)) + " to " + operation;
        return new Remark(
                process
                        + switch (act) {
                            case SEND -> " sends " + operation + " to " + link;
                            case TAKE -> " takes " + operation + " from " + link;
                            case ANSWER -> " sends " + answer;
                            case GET_ANSWER -> " gets " + answer + " from " + link;
                        },
                position);
    }
}
