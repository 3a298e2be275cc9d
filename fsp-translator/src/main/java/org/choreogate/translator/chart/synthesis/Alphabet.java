package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Identifiers;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;

/** Messages in a fixed order. An automaton over it has the message's number as its action. */
public final class Alphabet {
    private final List<Message> messages;
    private final List<String> labels = new ArrayList<>();
    private final Map<Message, Integer> numbers = new HashMap<>();
    private final Map<String, Message> byLabel = new HashMap<>();

    /** Labels are FSP actions, and a clash gets a number. */
    public Alphabet(Collection<Message> all) {
        this(all, Alphabet::stem);
    }

    public Alphabet(Collection<Message> all, Function<Message, String> naming) {
        messages = List.copyOf(new TreeSet<>(all));
        for (Message message : messages) {
            String stem = naming.apply(message);
            String label = stem;
            for (int number = 2; byLabel.putIfAbsent(label, message) != null; number++) {
                label = stem + number;
            }
            numbers.put(message, labels.size());
            labels.add(label);
        }
    }

    /** The messages that charts draw themselves. */
    public static Set<Message> messagesOf(Collection<? extends Chart> charts) {
        return charts.stream()
                .flatMap(chart -> chart.all(Element.Arrow.class).stream())
                .map(Element.Arrow::message)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static String stem(Message message) {
        String stem = Identifiers.party(message.from()) + "_" + Identifiers.party(message.to()) + "_"
                + Identifiers.plain(message.name()) + (message.isReply() ? "_reply" : "");
        return Character.isLetter(stem.charAt(0)) ? stem : "m" + stem;
    }

    public List<Message> messages() {
        return messages;
    }

    public List<String> labels() {
        return Collections.unmodifiableList(labels);
    }

    public int size() {
        return messages.size();
    }

    public int numberOf(Message message) {
        return Objects.requireNonNull(numbers.get(message));
    }

    /** The messages that these labels stand for. Other labels are left out. */
    public List<Message> read(List<String> word) {
        return word.stream().map(byLabel::get).filter(Objects::nonNull).toList();
    }

    public List<String> parties() {
        return messages.stream()
                .flatMap(message -> Stream.of(message.from(), message.to()))
                .distinct()
                .sorted()
                .toList();
    }

    public Lts.Builder builder(String name) {
        Lts.Builder builder = new Lts.Builder(name);
        labels.forEach(builder::action);
        return builder;
    }
}
