package org.choreogate.gate.simulation.soap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.gate.result.Step;
import org.choreogate.translator.map.Detail;
import org.jspecify.annotations.Nullable;

/** One message of a run. */
public final class Letter {
    private static final String ADDRESSING = "http://www.w3.org/2005/08/addressing";

    /** The place in the run of the move that sends it. */
    public final int index;

    public final Detail.Handled step;
    public final Step.Kind kind;

    /** The request that it answers, or else itself. */
    public final Letter request;

    /** Empty if no WSDL has it. */
    public final Optional<SoapOperation> operation;

    /** The values that steer control, by their steps in the message. */
    final Map<List<String>, Datum> data = new LinkedHashMap<>();

    final Map<KeyPlace, Node> keys = new LinkedHashMap<>();

    @Nullable
    Node envelope;

    /** The headers of WS-Addressing. One that is empty is left out. */
    public record Addressing(String messageId, String relatesTo, String replyTo) {}

    Letter(int index, Detail.Handled step, @Nullable Letter request, Optional<SoapOperation> operation) {
        this.index = index;
        this.step = step;
        this.request = request == null ? this : request;
        this.operation = operation;
        kind = request == null ? Step.Kind.REQUEST : step.fault().isPresent() ? Step.Kind.FAULT : Step.Kind.RESPONSE;
    }

    public boolean isFromOpenPartner() {
        return step.isOpen() && (step.act() == Detail.Act.TAKE || step.act() == Detail.Act.GET_ANSWER);
    }

    String fault() {
        return step.fault().map(QName::getLocalPart).orElse("");
    }

    public boolean hasEnvelope() {
        return envelope != null;
    }

    public boolean hasKey() {
        return !keys.isEmpty();
    }

    /** The envelope, with the correlation values as they now are. */
    public String text(Keys values, Optional<Addressing> addressing) {
        Node whole = Objects.requireNonNull(envelope);
        keys.forEach((place, node) -> values.get(place.property()).ifPresent(value -> node.text = value));
        Node header = new Node(whole.children.get(0).name);
        addressing.ifPresent(headers -> header.children.addAll(entries(headers)));
        header.children.addAll(whole.children.get(0).children);
        Node body = whole.children.get(1);
        return EnvelopeWriter.write(
                header.children.isEmpty() ? new Node(whole.name, body) : new Node(whole.name, header, body));
    }

    private List<Node> entries(Addressing headers) {
        SoapOperation bound = operation.orElseThrow();
        List<String> actions = bound.signature.actions();
        List<Node> entries = new ArrayList<>(List.of(
                Node.constant(
                        new QName(ADDRESSING, "Action"),
                        bound.action.isEmpty() && !actions.isEmpty() ? actions.get(actions.size() - 1) : bound.action),
                Node.constant(new QName(ADDRESSING, "MessageID"), headers.messageId()),
                Node.constant(new QName(ADDRESSING, "RelatesTo"), headers.relatesTo())));
        entries.removeIf(entry -> entry.text.isEmpty());
        if (!headers.replyTo().isEmpty()) {
            entries.add(new Node(
                    new QName(ADDRESSING, "ReplyTo"),
                    Node.constant(new QName(ADDRESSING, "Address"), headers.replyTo())));
        }
        return entries;
    }
}
