package org.choreogate.translator.chart.deployed;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Parties;

/**
 * Charts in the terms of a deployment. A message is an operation between two parties, and its label is the public
 * action at which it is sent. A party that is no process stands for the open partner that has the operation.
 */
public final class Binding {
    private static final Pattern ANSWER = Pattern.compile("_*(?:response|reply|result|fault|out|output)");

    private final Map<String, List<Parties.Line>> byOperation = new HashMap<>();
    private final Set<String> processes = new HashSet<>();
    private final Map<String, String> parties = new HashMap<>();
    private final Map<String, Message> byAction = new HashMap<>();
    private final Map<Message, Parties.Line> lines = new HashMap<>();
    private final Map<Message, Position> unbound = new LinkedHashMap<>();
    private final List<Mismatch> mismatches = new ArrayList<>();
    private final Set<String> played = new TreeSet<>();
    private final Charts charts;
    private final Alphabet alphabet;

    /** @param isUntaken whether a party without a process sends it, so that the charts can still be followed */
    public record Mismatch(String text, String subject, Position position, boolean isUntaken) {}

    public Binding(Charts written, Deployment deployment, List<Parties.Line> all) {
        all.forEach(line -> byOperation
                .computeIfAbsent(key(line.channel().operation()), name -> new ArrayList<>())
                .add(line));
        deployment.processes().forEach(process -> {
            processes.add(process.toString());
            parties.putIfAbsent(key(process.toString()), process.toString());
        });
        charts = written.map(this::bind);
        Set<Message> drawn = Alphabet.messagesOf(charts.positives());
        Set<String> outsiders = new HashSet<>();
        lines.keySet().forEach(message -> outsiders.addAll(List.of(message.from(), message.to())));
        for (boolean grew = true; grew; ) {
            grew = drawn.stream()
                    .filter(message ->
                            isAmongOutsiders(message) && outsiders.stream().anyMatch(message::involves))
                    .map(message -> outsiders.addAll(List.of(message.from(), message.to())))
                    .reduce(false, Boolean::logicalOr);
        }
        new Alphabet(drawn)
                .parties().stream()
                        .filter(party -> outsiders.contains(party) && !processes.contains(party))
                        .forEach(played::add);
        written.all(Chart.Basic.class).forEach(chart -> chart.open().forEach(name -> played.remove(party(name))));
        unbound.forEach((message, position) -> judge(message, position, drawn.contains(message)));
        Set<Message> messages = Alphabet.messagesOf(charts.all());
        charts.all(Chart.AfterUntil.class).forEach(negative -> extend(negative, messages));
        alphabet = new Alphabet(messages, this::label);
    }

    public Charts charts() {
        return charts;
    }

    public Alphabet alphabet() {
        return alphabet;
    }

    public List<Mismatch> mismatches() {
        return List.copyOf(mismatches);
    }

    /** The parties without a process that behave as their lifelines say. */
    public Set<String> played() {
        return Collections.unmodifiableSet(played);
    }

    public boolean isProcess(String party) {
        return processes.contains(party);
    }

    /** Empty if no process sends or takes the message. */
    public Optional<Parties.Line> lineOf(Message message) {
        return Optional.ofNullable(lines.get(message));
    }

    private String label(Message message) {
        return lineOf(message).map(line -> action(line, message.isReply())).orElse("chart_" + Alphabet.stem(message));
    }

    private static String action(Parties.Line line, boolean isReply) {
        return line.channel().action(isReply ? Channel.REPLY : Channel.INVOKE);
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "_");
    }

    private String party(String written) {
        return processes.contains(written) ? written : parties.computeIfAbsent(key(written), key -> written);
    }

    private boolean isAmongOutsiders(Message message) {
        return !processes.contains(message.from()) && !processes.contains(message.to());
    }

    private Element bind(Element element) {
        if (element instanceof Element.StateLabel label) {
            return new Element.StateLabel(party(label.party()), label.state(), label.position());
        }
        if (!(element instanceof Element.Arrow arrow)) {
            return element;
        }
        Message drawn = arrow.message();
        Message named = new Message(party(drawn.from()), party(drawn.to()), drawn.name(), drawn.isReply());
        Optional<Message> bound = bind(named, named.isReply()).or(() -> bind(named, !named.isReply()));
        if (bound.isEmpty()) {
            unbound.putIfAbsent(named, arrow.position());
        }
        return new Element.Arrow(bound.orElse(named), arrow.position());
    }

    /** A dashed arrow may also be a callback, and Z.120 often draws a reply as any other message. */
    private Optional<Message> bind(Message message, boolean asReply) {
        String name = key(message.name());
        List<Parties.Line> fitting = new ArrayList<>();
        for (int length = name.length(); length > 0 && fitting.isEmpty(); length--) {
            if (length == name.length()
                    || (asReply && ANSWER.matcher(name.substring(length)).matches())) {
                byOperation.getOrDefault(name.substring(0, length), List.of()).stream()
                        .filter(line -> (line.hasReply() || !asReply) && fit(line, message, asReply) > 0)
                        .forEach(fitting::add);
            }
        }
        int best = fitting.stream()
                .mapToInt(line -> fit(line, message, asReply))
                .max()
                .orElse(0);
        fitting.removeIf(line -> fit(line, message, asReply) < best);
        return fitting.size() == 1 && !isAmongOutsiders(message)
                ? Optional.of(register(fitting.get(0), message.from(), message.to(), asReply))
                : Optional.empty();
    }

    private Message register(Parties.Line line, String from, String to, boolean isReply) {
        Message message = byAction.computeIfAbsent(
                action(line, isReply),
                action -> new Message(from, to, line.channel().operation(), isReply));
        lines.put(message, line);
        return message;
    }

    private int fit(Parties.Line line, Message message, boolean asReply) {
        return fit(line.channel().caller().name(), line.isCallerOpen(), asReply ? message.to() : message.from())
                * fit(line.channel().provider().name(), line.isProviderOpen(), asReply ? message.from() : message.to())
                * (line.channel().operation().equals(message.name()) ? 2 : 1);
    }

    /** Zero if the party cannot be this end. A partner link is the likelier the more its name says so. */
    private int fit(String end, boolean isOpen, String party) {
        if (!isOpen || processes.contains(party)) {
            return end.equals(party) ? (isOpen ? 1 : 2) : 0;
        }
        return key(end).equals(key(party)) ? 3 : key(end).contains(key(party)) ? 2 : 1;
    }

    private void judge(Message message, Position position, boolean isDrawn) {
        boolean isPlayed = isDrawn && played.contains(message.from());
        if (isAmongOutsiders(message) && (isPlayed || (isDrawn && played.contains(message.to())))) {
            return;
        }
        List<String> known = byOperation.values().stream()
                .flatMap(List::stream)
                .flatMap(line -> {
                    Channel channel = line.channel();
                    String caller = channel.caller().name();
                    String provider = channel.provider().name();
                    return Stream.of(
                                    new Message(caller, provider, channel.operation(), false),
                                    new Message(provider, caller, channel.operation(), true))
                            .limit(line.hasReply() ? 2 : 1);
                })
                .map(Message::toString)
                .sorted()
                .toList();
        boolean isUntaken = isPlayed && !message.isReply();
        String text = isUntaken
                ? message.from() + " can send " + message.name() + ", which " + message.to() + " never takes from it"
                : "the deployment has no message that is " + message;
        mismatches.add(
                new Mismatch(text + Spelling.hint(message.toString(), known), message.toString(), position, isUntaken));
    }

    /** A name in an extension stands for the messages of that name that are drawn, and for all such requests. */
    private void extend(Chart.AfterUntil negative, Set<Message> messages) {
        for (String name : negative.extensions()) {
            byOperation.getOrDefault(key(name), List.of()).stream()
                    .filter(line -> line.channel().operation().equals(name))
                    .forEach(line -> messages.add(register(
                            line,
                            line.channel().caller().name(),
                            line.channel().provider().name(),
                            false)));
            if (messages.stream().noneMatch(message -> message.name().equals(name))) {
                List<String> known = byOperation.values().stream()
                        .map(alike -> alike.get(0).channel().operation())
                        .sorted()
                        .toList();
                mismatches.add(new Mismatch(
                        "the deployment has no operation " + name + Spelling.hint(name, known),
                        name,
                        negative.position(),
                        false));
            }
        }
    }
}
