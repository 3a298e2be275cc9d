package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.choreogate.conformance.model.Automaton.Act;
import org.choreogate.conformance.model.Automaton.Symbol;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;

/** The symbols of one process, and the names under which the labels of its FSP show them. No label has such a name. */
final class Alphabet {
    static final String END = "#end";
    static final String OUTAGE = "#outage";
    static final String OVERFLOW = "#overflow";

    private static final String SYMBOL = "#symbol";
    /** Taking a message for which no handler is left in the model. */
    private static final String EXCESS = "#excess";

    final List<Symbol> symbols = new ArrayList<>();
    final List<Integer> starts = new ArrayList<>();

    private final Map<Symbol, Integer> numbers = new HashMap<>();
    private final Outline outline;
    private final Predicate<Port> shows;
    /** A view cannot tell whether an instance has ended properly, so it has no use for outages. */
    private final boolean isWhole;

    /** @param view the operations that show besides those that create an instance, if not all do */
    Alphabet(Outline outline, Optional<Set<Port>> view) {
        isWhole = view.isEmpty();
        shows = port ->
                outline.creates(port) || view.map(ports -> ports.contains(port)).orElse(true);
        this.outline = outline;
        outline.ports().stream().filter(outline::creates).forEach(port -> starts.add(take(port)));
    }

    /** The symbol that a name stands for, or -1. */
    static int symbol(String name) {
        return name.startsWith(SYMBOL) || isExcess(name) ? Integer.parseInt(name.substring(SYMBOL.length())) : -1;
    }

    static boolean isExcess(String name) {
        return name.startsWith(EXCESS);
    }

    /** Those that have shown so far, but for the ones that create an instance. */
    Stream<String> operations() {
        return symbols.stream()
                .filter(symbol -> !outline.creates(new Port(symbol.link(), symbol.operation())))
                .map(symbol -> symbol.link() + "/" + symbol.operation());
    }

    /** The operation whose message a name of this alphabet stands for, unless every view shows that name. */
    Optional<Port> portOf(String name) {
        return Optional.of(name)
                .filter(known -> known.startsWith(SYMBOL))
                .map(known -> symbols.get(symbol(known)))
                .map(symbol -> new Port(symbol.link(), symbol.operation()))
                .filter(port -> !outline.creates(port));
    }

    Map<String, String> names(Conversation conversation) {
        return names(conversation, conversation.labels(meaning -> true));
    }

    /** @param labels all that can show, and any others */
    Map<String, String> names(Conversation conversation, Collection<String> labels) {
        Map<String, String> names = new LinkedHashMap<>(Map.of(Conversation.COMPLETE, END));
        for (String label : labels) {
            List<Meaning> meanings = conversation.map().meanings(label);
            for (Meaning meaning : meanings) {
                if (meaning instanceof Meaning.Sent sent) {
                    show(label, of(label, sent, meanings), names);
                } else if (meaning instanceof Meaning.Failed failed) {
                    show(label, new Symbol(Act.GET_FAILURE, failed.link(), failed.operation(), ""), names);
                } else if (meaning instanceof Meaning.Outage && isWhole) {
                    names.put(label, OUTAGE);
                } else if (meaning instanceof Meaning.Overflow overflow) {
                    names.put(
                            label,
                            handled(overflow.resource())
                                    .filter(shows)
                                    .map(port -> EXCESS + take(port))
                                    .orElse(OVERFLOW));
                }
            }
        }
        return names;
    }

    private void show(String label, Symbol symbol, Map<String, String> names) {
        if (shows.test(new Port(symbol.link(), symbol.operation()))) {
            names.put(label, SYMBOL + number(symbol));
        }
    }

    private static Symbol of(String label, Meaning.Sent sent, List<Meaning> meanings) {
        boolean isFault = sent.kind() == Meaning.Kind.FAULT;
        if (label.startsWith(Channel.INVOKE)) {
            return new Symbol(Act.SEND, sent.to(), sent.operation(), "");
        }
        if (label.startsWith(Channel.RECEIVE)) {
            return new Symbol(Act.TAKE, sent.from(), sent.operation(), "");
        }
        if (label.startsWith(Channel.REPLY)) {
            return new Symbol(isFault ? Act.REFUSE : Act.RESPOND, sent.to(), sent.operation(), "");
        }
        String fault = meanings.stream()
                .filter(Meaning.Raised.class::isInstance)
                .map(raised -> ((Meaning.Raised) raised).fault().getLocalPart())
                .findFirst()
                .orElse("");
        return new Symbol(isFault ? Act.GET_FAULT : Act.GET_RESPONSE, sent.from(), sent.operation(), fault);
    }

    /** The port of the event handler whose copies the resource is. */
    private Optional<Port> handled(Resource resource) {
        return outline.ports().stream()
                .filter(port -> resource.kind() == Resource.Kind.RUNNING_HANDLERS
                        && port.operation().equals(resource.name())
                        && outline.inbound(port).stream()
                                .anyMatch(taker -> taker.message().position().equals(resource.position())))
                .findFirst();
    }

    private int take(Port port) {
        return number(new Symbol(Act.TAKE, port.link(), port.operation(), ""));
    }

    private int number(Symbol symbol) {
        return numbers.computeIfAbsent(symbol, key -> {
            symbols.add(key);
            return symbols.size() - 1;
        });
    }
}
