package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.Moment;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.deployed.Binding;
import org.choreogate.translator.chart.synthesis.Alphabet;
import org.choreogate.translator.chart.synthesis.Courses;
import org.choreogate.translator.plan.Parties;

/** Finds the parties and operations that play the roles of a pattern at one join point. */
final class Casting {
    private static final int MOST_TRIES = 2_000;

    private final Cues cues;
    private final List<Parties.Line> lines;
    private final Endpoint request;
    private final String pattern;
    private final Charts charts;
    private final Set<Message> drawn;
    private final Map<String, String> cast = new HashMap<>();
    private final Map<List<Object>, Course> courses = new LinkedHashMap<>();
    private long fewestTurned = Long.MAX_VALUE;
    private int tries;

    Casting(Cues cues, Charts all, String pattern, List<Parties.Line> lines, Moment moment, Endpoint request)
            throws Unfit {
        this.cues = cues;
        this.lines = lines;
        this.request = request;
        this.pattern = pattern;
        List<String> names = all.positives().stream().map(Chart::name).toList();
        if (!names.contains(pattern)) {
            throw Unfit.unknown("no chart is named", pattern, names);
        }
        charts = all.below(pattern);
        drawn = Alphabet.messagesOf(charts.all());
        List<String> roles = drawn.stream()
                .flatMap(message -> Stream.of(message.from(), message.to(), message.name()))
                .filter(Message::isRole)
                .toList();
        for (Map.Entry<String, String> role : moment.roles().entrySet()) {
            String name = Message.isRole(role.getKey()) ? role.getKey() : Message.ROLE + role.getKey();
            if (!roles.contains(name)) {
                throw Unfit.unknown("the pattern " + pattern + " has no role", name, roles);
            }
            cast.put(name, role.getValue());
        }
    }

    /** Where the roles can be cast in several ways, the one that has the join point's own request counts. */
    Course course() throws Unfit {
        cast(drawn.stream()
                .flatMap(message -> Stream.of(message.from(), message.to()))
                .filter(party -> Message.isRole(party) && !cast.containsKey(party))
                .distinct()
                .toList());
        List<Course> found = new ArrayList<>(courses.values());
        if (drawn.stream()
                .anyMatch(message -> !message.isReply() && operation(message).equalsIgnoreCase(request.operation()))) {
            found.removeIf(course -> !course.heeded().contains(request));
        }
        found.removeIf(course -> course.heeded().isEmpty());
        if (found.isEmpty()) {
            throw Unfit.miss("no parties exchange the messages of the pattern " + pattern + " at " + request);
        }
        if (found.size() > 1) {
            throw Unfit.misfit("needs a <role> for the parties of " + pattern + ", which fits "
                    + found.stream()
                            .map(course -> Hazards.list(course.heeded()))
                            .collect(Collectors.joining(" as well as ")));
        }
        return found.get(0);
    }

    /** Two roles are never played by one party. */
    private void cast(List<String> open) throws Unfit {
        if (open.isEmpty()) {
            judge();
            return;
        }
        for (String party : candidates(open.get(0))) {
            if (++tries > MOST_TRIES) {
                throw Unfit.misfit("needs a <role> for the parties of " + pattern + ", which too many could play");
            }
            if (drawn.stream()
                    .flatMap(message -> Stream.of(message.from(), message.to()))
                    .noneMatch(other -> party(other).equalsIgnoreCase(party))) {
                cast.put(open.get(0), party);
                cast(open.subList(1, open.size()));
                cast.remove(open.get(0));
            }
        }
    }

    /** The parties that have an operation for each message of the role. A reply's name may have an ending. */
    private Set<String> candidates(String role) {
        return drawn.stream()
                .filter(message -> message.involves(role))
                .<Set<String>>map(message -> lines.stream()
                        .map(Parties.Line::channel)
                        .filter(channel -> plain(operation(message)).startsWith(plain(channel.operation())))
                        .flatMap(channel -> Stream.of(
                                channel.caller().name(), channel.provider().name()))
                        .collect(Collectors.toCollection(TreeSet::new)))
                .reduce((some, others) -> {
                    some.retainAll(others);
                    return some;
                })
                .orElseThrow();
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** A binding takes a request for a reply if it must, so the casts that need least of that count. */
    private void judge() {
        if (drawn.stream().anyMatch(message -> party(message.from()).equalsIgnoreCase(party(message.to())))) {
            return;
        }
        Binding binding = cues.bind(charts.map(element -> element instanceof Element.Arrow arrow
                ? new Element.Arrow(played(arrow.message()), arrow.position())
                : element));
        List<Message> bound = arrows(binding.charts());
        List<Message> written = arrows(charts);
        long turned = 0;
        for (int i = 0; i < bound.size(); i++) {
            turned += bound.get(i).isReply() == written.get(i).isReply() ? 0 : 1;
        }
        if (turned > fewestTurned || !bound.stream().allMatch(message -> isExchanged(message, binding))) {
            return;
        }
        if (turned < fewestTurned) {
            fewestTurned = turned;
            courses.clear();
        }
        List<Set<Endpoint>> carriers = cues.carriers(binding);
        courses.computeIfAbsent(
                bound.stream()
                        .<Object>map(message -> carriers.get(binding.alphabet().numberOf(message)))
                        .toList(),
                key -> new Course(
                        Courses.runs(
                                binding.charts().all().get(0), binding.charts(), binding.alphabet(), Limits.none()),
                        carriers));
    }

    /** Any name that is no process's may stand for an open partner, but a role's player is that partner alone. */
    private boolean isExchanged(Message message, Binding binding) {
        return binding.lineOf(message)
                .map(line -> Stream.of(message.from(), message.to())
                        .filter(party -> !binding.isProcess(party) && isPartner(party))
                        .allMatch(party -> party.equals(line.channel().caller().name())
                                || party.equals(line.channel().provider().name())))
                .orElse(false);
    }

    private boolean isPartner(String name) {
        return lines.stream()
                .map(Parties.Line::channel)
                .anyMatch(channel -> channel.caller().name().equals(name)
                        || channel.provider().name().equals(name));
    }

    private static List<Message> arrows(Charts of) {
        return of.all().stream()
                .flatMap(chart -> chart.all(Element.Arrow.class).stream())
                .map(Element.Arrow::message)
                .toList();
    }

    private Message played(Message message) {
        return new Message(party(message.from()), party(message.to()), operation(message), message.isReply());
    }

    private String party(String written) {
        return cast.getOrDefault(written, written);
    }

    /** An open role of a reply stands for the answer to the request before it, and any other for the join point's. */
    private String operation(Message message) {
        if (!Message.isRole(message.name()) || cast.containsKey(message.name())) {
            return cast.getOrDefault(message.name(), message.name());
        }
        List<Message> all = arrows(charts);
        for (int i = all.indexOf(message) - 1; i >= 0 && message.isReply(); i--) {
            Message asked = all.get(i);
            if (!asked.isReply()
                    && asked.from().equals(message.to())
                    && asked.to().equals(message.from())) {
                return operation(asked);
            }
        }
        return request.operation();
    }
}
