package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.Automaton;
import org.choreogate.conformance.model.Contract;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Service;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.translator.Translator;
import org.choreogate.translator.plan.Entries;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Wiring;

/**
 * A deployment as the monitor knows it. Make it on a thread with a deep stack, as {@code Batch} gives.
 *
 * @param gaps the processes whose traffic cannot be judged, or not all of it, one sentence for each
 * @param remarks what else the monitor will see less of than a user may think
 */
public record MonitorExport(MonitorModel model, List<String> gaps, List<String> remarks) {
    /** @throws UnusableInputException if a contract or a setting is wrong */
    public static MonitorModel of(Deployment deployment) throws UnusableInputException {
        return of(deployment, Limits.none()).model();
    }

    /** Throws {@code LimitReached} if time or memory runs out. */
    public static MonitorExport of(Deployment deployment, Limits limits) throws UnusableInputException {
        List<Contract> contracts = ContractFiles.read(deployment.origins());
        Wiring wiring = new Translator(deployment, false, Set.of()).wiring();
        Services services = new Services(deployment.origins());
        List<Route> routes =
                new Routing(services, wiring).routes(deployment.origins().monitor());

        Optional<Weaving> weaving = Weaving.of(deployment);
        Set<Endpoint> bypassing = weaving.map(Weaving::bypassing).orElse(Set.of());
        List<Service> served =
                services.all.values().stream().map(Services.Entry::toModel).toList();
        routes = routes.stream()
                .map(route -> bypassing.contains(new Endpoint(
                                served.get(route.service()).name(),
                                route.signature().operation()))
                        ? route.hidden()
                        : route)
                .toList();
        List<Outline> outlines = List.copyOf(wiring.outlines());
        Map<Outline, List<Integer>> entries = new HashMap<>();
        Set<Outline> joined = new HashSet<>();
        for (Entries group : Entries.of(wiring)) {
            for (Outline entry : group.outlines()) {
                int number = outlines.indexOf(entry);
                wiring.startedBy(entry).forEach(started -> entries.computeIfAbsent(started, key -> new ArrayList<>())
                        .add(number));
            }
            joined.addAll(group.outlines().size() > 1 ? group.outlines() : List.of());
        }
        List<Automaton> processes = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
        for (Outline outline : outlines) {
            List<Protocol> views = Protocol.of(deployment, outline.process(), limits);
            String name = outline.process().toString();
            List<Integer> from = entries.getOrDefault(outline, List.of());
            List<Automaton> others = views.stream()
                    .skip(1)
                    .map(view -> view.automaton(name, from, joined.contains(outline), List.of()))
                    .toList();
            processes.add(views.get(0).automaton(name, from, joined.contains(outline), others));
            List<String> lost = views.stream()
                    .filter(view -> view.traces().isEmpty())
                    .flatMap(view -> view.alphabet().operations())
                    .distinct()
                    .toList();
            if (views.stream().allMatch(view -> view.traces().isEmpty())) {
                gaps.add(
                        outline.process().position() + ": " + outline.process()
                                + " is too wide, or has a part that is not understood, so the order of its messages is not judged");
            } else if (!lost.isEmpty()) {
                gaps.add(outline.process().position() + ": too many branches of " + outline.process()
                        + " can use these at once, so their order is not judged: " + String.join(", ", lost));
            }
        }
        NegativeScenarios negatives = new NegativeScenarios(deployment, routes, limits);
        MonitorModel model =
                new MonitorModel(served, routes, processes, contracts, services.schemas.all(), negatives.prohibitions);
        List<String> remarks = remarks(model, services.keys);
        remarks.addAll(negatives.remarks);
        return new MonitorExport(model, gaps, remarks);
    }

    private static List<String> remarks(MonitorModel model, KeyRules keys) {
        List<String> remarks = new ArrayList<>();
        keys.unsupported.forEach(alias -> remarks.add(alias.position()
                + ": the query of this property alias is more than a path of names, so it gives no key"));
        List<String> keyless = model.routes().stream()
                .filter(route -> route.signature().lacksKeys() && !route.unobserved())
                .filter(route ->
                        !route.senders().isEmpty() || !route.receivers().isEmpty())
                .map(route -> model.services().get(route.service()).name() + "/"
                        + route.signature().operation())
                .toList();
        if (!keyless.isEmpty()) {
            remarks.add("without a property alias, only WS-Addressing or a session ties these to a conversation: "
                    + String.join(", ", keyless));
        }
        return remarks;
    }
}
