package org.choreogate.gate.simulation.live;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.conformance.Payload;
import org.choreogate.gate.simulation.soap.Catalogue;
import org.choreogate.gate.simulation.soap.Excerpts;
import org.choreogate.gate.simulation.soap.KeyPlace;
import org.choreogate.gate.simulation.soap.Keys;
import org.choreogate.gate.simulation.soap.Letter;
import org.choreogate.translator.map.Detail;

/** Follows the correlation values of one test. The service may choose some, and must keep the others. */
public final class Correlation {
    private static final List<String> MESSAGE_ID = List.of("Header", "MessageID");

    final Keys keys;
    private final Catalogue catalogue;

    /** The properties whose values both sides know. */
    private final Set<String> agreed = new HashSet<>();

    /** The {@code wsa:MessageID} of the service's latest request, by the process and link that sent it. */
    private final Map<List<Object>, String> messageIds = new HashMap<>();

    public Correlation(Catalogue catalogue, Keys keys) {
        this.catalogue = catalogue;
        this.keys = keys;
    }

    void sent(Letter letter) {
        letter.operation.orElseThrow().keys(letter.kind).forEach(place -> agreed.add(place.property()));
    }

    Set<String> values() {
        return agreed.stream().flatMap(property -> keys.get(property).stream()).collect(Collectors.toSet());
    }

    /** What a partner's request on a link relates to, or the empty string. */
    String relatesTo(Detail.Handled step) {
        return messageIds.getOrDefault(List.of(step.process(), step.link()), "");
    }

    /** The correlation values in a message of the service. */
    static Map<KeyPlace, String> valuesIn(Signal signal, Payload payload) {
        Map<KeyPlace, String> values = new LinkedHashMap<>();
        signal.operation().keys(signal.kind()).forEach(place -> Excerpts.at(payload, place.path())
                .ifPresent(text -> values.put(place, text)));
        return values;
    }

    /**
     * Learns the values in a message, and tells of one that must have been another: the engine would have refused to
     * send it, or the client could not tell whose callback it is.
     *
     * @param senders the activities that may have sent it
     */
    Optional<String> received(Signal signal, Payload payload, List<Detail.Handled> senders) {
        Excerpts.at(payload, MESSAGE_ID)
                .filter(id -> signal.isRequest())
                .ifPresent(id -> senders.forEach(step -> messageIds.put(List.of(step.process(), step.link()), id)));
        for (Map.Entry<KeyPlace, String> found : valuesIn(signal, payload).entrySet()) {
            String property = found.getKey().property();
            String known = keys.get(property).orElse("");
            boolean isNew = !agreed.contains(property)
                    || senders.stream()
                            .anyMatch(step -> catalogue.properties(step, true).contains(property));
            boolean isBound = (signal.isRequest() && signal.operation().service.callback())
                    || senders.stream()
                            .allMatch(step -> catalogue.properties(step, false).contains(property));
            if (!isNew && isBound && !found.getKey().isSame(known, found.getValue())) {
                return Optional.of("its " + QName.valueOf(property).getLocalPart() + " is '" + found.getValue()
                        + "', and that of the conversation is '" + known + "'");
            }
            if (isNew) {
                keys.set(property, found.getValue());
                agreed.add(property);
            }
        }
        return Optional.empty();
    }
}
