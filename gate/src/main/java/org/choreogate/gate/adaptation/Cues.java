package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.connector.adaptation.History;
import org.choreogate.connector.adaptation.Moment;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.translator.chart.Charts;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.deployed.Binding;
import org.choreogate.translator.chart.synthesis.Courses;
import org.choreogate.translator.chart.text.ChartLibrary;
import org.choreogate.translator.plan.Parties;

/** Turns pointcuts' states and patterns into histories, by a deployment's charts. May throw {@code ChartException}. */
final class Cues {
    private final Deployment deployment;
    private final Directory directory;
    private final List<Parties.Line> lines;
    private final ChartLibrary library;
    private final Binding scenarios;
    private final Map<String, Course> lifelines = new HashMap<>();

    Cues(Deployment deployment, Directory directory) {
        this.deployment = deployment;
        this.directory = directory;
        lines = new Parties(directory.wiring()).lines();
        library = ChartLibrary.of(deployment);
        scenarios = bind(library.all().scenarios());
    }

    /** All must hold. One that always does is left out, so that it needs no conversation. */
    List<History.Cue> of(Moment moment, Position position, Directory.Listing operation) throws Unfit {
        Endpoint request = operation.endpoint();
        List<History.Cue> cues = new ArrayList<>();
        if (!moment.states().isEmpty()) {
            cues.add(lifeline(party(moment, operation)).at(moment.states(), request));
        }
        if (moment.pattern().isPresent()) {
            String pattern = library.nameAt(moment.pattern().get(), position);
            cues.add(new Casting(this, library.all(), pattern, lines, moment, request)
                    .course()
                    .completedBy(request));
        }
        if (cues.stream().anyMatch(cue -> !cue.holds().contains(true))) {
            throw Unfit.miss("no request of " + request + " can come" + moment);
        }
        cues.removeIf(cue -> !cue.holds().contains(false));
        return cues;
    }

    Binding bind(Charts charts) {
        return new Binding(charts, deployment, lines);
    }

    /** For each message of the charts, the operations whose request it is. */
    List<Set<Endpoint>> carriers(Binding binding) {
        return binding.alphabet().messages().stream()
                .map(message -> binding.lineOf(message).filter(line -> !message.isReply()).stream()
                        .flatMap(line -> directory.all().stream().filter(listing -> carries(listing, line)))
                        .map(Directory.Listing::endpoint)
                        .collect(Collectors.toSet()))
                .toList();
    }

    private static boolean carries(Directory.Listing listing, Parties.Line line) {
        String caller = line.channel().caller().name();
        String provider = line.channel().provider().name();
        return listing.signature().operation().equals(line.channel().operation())
                && (line.isCallerOpen()
                        ? has(listing.receivers(), provider, caller)
                        : line.isProviderOpen()
                                ? has(listing.senders(), caller, provider)
                                : names(listing.senders()).anyMatch(caller::equals)
                                        && names(listing.receivers()).anyMatch(provider::equals));
    }

    private static boolean has(Set<Origins.Role> roles, String process, String link) {
        return roles.stream()
                .anyMatch(role ->
                        role.process().toString().equals(process) && role.link().equals(link));
    }

    private static Stream<String> names(Set<Origins.Role> roles) {
        return roles.stream().map(role -> role.process().toString());
    }

    /** Unless it is named, it is the one that has the labels or, of several, the operation's provider or caller. */
    private String party(Moment moment, Directory.Listing operation) throws Unfit {
        List<Element.StateLabel> labels = scenarios.charts().positives().stream()
                .flatMap(chart -> chart.all(Element.StateLabel.class).stream())
                .filter(label -> moment.party().stream().allMatch(label.party()::equalsIgnoreCase))
                .toList();
        List<String> known = labels.stream().map(Element.StateLabel::state).toList();
        Set<String> parties =
                new TreeSet<>(labels.stream().map(Element.StateLabel::party).toList());
        for (String state : moment.states()) {
            if (!known.contains(state)) {
                throw Unfit.unknown("no chart gives " + moment.party().orElse("a party") + " the state", state, known);
            }
            parties.removeIf(party -> labels.stream()
                    .noneMatch(label ->
                            label.party().equals(party) && label.state().equals(state)));
        }
        return Stream.concat(names(operation.receivers()), names(operation.senders()))
                .filter(parties::contains)
                .findFirst()
                .or(() -> parties.stream().filter(party -> parties.size() == 1).findFirst())
                .orElseThrow(() -> Unfit.misfit(
                        parties.isEmpty()
                                ? "names states of different parties"
                                : "must say with party= whose state it means: that of "
                                        + String.join(" or ", parties)));
    }

    private Course lifeline(String party) {
        return lifelines.computeIfAbsent(party, key -> {
            List<Set<Endpoint>> carriers = carriers(scenarios);
            return new Course(
                    Courses.lifeline(
                            party,
                            scenarios.charts(),
                            scenarios.alphabet(),
                            (Message message) -> !carriers.get(
                                            scenarios.alphabet().numberOf(message))
                                    .isEmpty(),
                            Limits.none()),
                    carriers);
        });
    }
}
