package org.choreogate.translator.chart.text;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;

/** What one instance of a Z.120 chart says of something that it may share with others. */
sealed interface Event {
    Position position();

    /** @param occurrence tells apart messages of one name, or is empty */
    record End(Message message, String occurrence, Position position) implements Event {
        boolean matches(Event other) {
            return other instanceof End end && message.equals(end.message) && occurrence.equals(end.occurrence);
        }

        String partnerOf(String instance) {
            return message.from().equals(instance) ? message.to() : message.from();
        }
    }

    record Condition(String name, String comment, Position position) implements Event {}

    record Coregion(List<End> ends, Position position) implements Event {}

    /**
     * An inline expression or a reference.
     *
     * @param key equal on all the instances that share it
     * @param sharers those instances, or none for all that have one with this key
     * @param meaning makes elements of the operands once they are woven
     */
    record Frame(
            String key,
            Set<String> sharers,
            List<List<Event>> operands,
            Function<List<List<Element>>, List<Element>> meaning,
            Position position)
            implements Event {}
}
