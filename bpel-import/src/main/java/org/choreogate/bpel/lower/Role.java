package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.xml.XmlElement;

/**
 * What a BPEL4Chor topology says about the activities of one process, which name neither partners nor operations.
 *
 * @param channels by the activity's identifier
 * @param sets the participant set over which a forEach runs, by the activity's identifier
 */
public record Role(Map<String, Channel> channels, Map<String, String> sets) {
    public static final Role NONE = new Role(Map.of(), Map.of());

    /** @param partner the name of the process at the other end */
    public record Channel(String partner, String operation, boolean hasReply) {}

    /** The names by which a topology may refer to an activity: its {@code wsu:id}, then its name. */
    public static List<String> identifiers(XmlElement activity) {
        List<String> identifiers = new ArrayList<>();
        activity.attributes().forEach((name, value) -> {
            if (name.getLocalPart().equalsIgnoreCase("id")) {
                identifiers.add(value.strip());
            }
        });
        Names.of(activity, "name").ifPresent(identifiers::add);
        return identifiers;
    }

    Optional<Channel> channel(XmlElement activity) {
        return lookUp(channels, activity);
    }

    Optional<String> set(XmlElement forEach) {
        return lookUp(sets, forEach);
    }

    private static <T> Optional<T> lookUp(Map<String, T> table, XmlElement activity) {
        return table.isEmpty()
                ? Optional.empty()
                : identifiers(activity).stream()
                        .filter(table::containsKey)
                        .findFirst()
                        .map(table::get);
    }
}
