package org.choreogate.translator.map;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Timer;

/** What it takes to turn a run into real messages. The details of one label apply in their order. */
public sealed interface Detail {
    enum Act {
        SEND,
        TAKE,
        ANSWER,
        GET_ANSWER
    }

    /** A value that a condition depends on, in one copy of its variable. */
    record Slot(Object storage, String variable, List<String> steps) {
        @Override
        public String toString() {
            return "$" + variable + (steps.isEmpty() ? "" : "/" + String.join("/", steps));
        }
    }

    /** @param steps where a message holds the slot's value: the part, and then local names */
    record Field(Slot slot, List<String> steps) {}

    /**
     * A process sends or takes a message.
     *
     * @param link the partner link whose endpoint is used
     * @param message the activity's; for an answer that no activity sends, that of the request
     * @param isOpen whether the party at the other end has no process
     * @param line is the same for the steps of one exchange, and holds requests in the order in which they are taken
     */
    record Handled(
            Act act,
            BpelProcess process,
            String link,
            Message message,
            Optional<QName> fault,
            boolean isOpen,
            String line,
            List<Field> fields)
            implements Detail {}

    /** A wait ends, or an alarm fires. */
    record Timed(Timer timer) implements Detail {}

    /** A slot gets a value that is no other slot's. */
    record Written(Slot slot) implements Detail {}

    record Copied(Slot from, Slot to) implements Detail {}

    /** @param causes for each result, a value of {@code from} that gives it */
    record Computed(Slot from, Slot to, Map<String, Literal> causes) implements Detail {}

    /** The step depends on a slot's value, or gives it one. */
    record Known(Slot slot, Literal value) implements Detail {}

    /**
     * A forEach that counts up to the unknown value of a slot runs more rounds.
     *
     * @param begins whether it has run none before
     */
    record Counted(Position loop, long first, Slot last, boolean begins, int rounds) implements Detail {}

    /** @param alike the texts that steer the processes as this one does */
    record Literal(String text, Predicate<String> alike) {}
}
