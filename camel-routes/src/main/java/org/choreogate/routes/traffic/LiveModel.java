package org.choreogate.routes.traffic;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.settings.MonitorSettings;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.Contract;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.monitor.Patchwork;
import org.choreogate.gate.report.PlainText;
import org.choreogate.routes.admission.Names;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.proxy.Upstreams;
import org.choreogate.routes.store.Version;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Some live deployments, as a monitor knows them.
 *
 * @param live by name
 * @param rules by deployment, its contracts and its settings for the monitor, which may concern any other
 */
record LiveModel(
        Map<String, Version> live, Patchwork patchwork, Map<String, Set<Object>> rules, Optional<Weaving> weaving) {
    static final LiveModel EMPTY = new LiveModel(Map.of(), Patchwork.EMPTY, Map.of(), Optional.empty());

    private static final Logger LOG = LoggerFactory.getLogger(LiveModel.class);

    /** @param isNew whether the log has yet to hear what cannot be judged of a deployment */
    static LiveModel of(Collection<Version> live, Workspace workspace, Predicate<String> isNew, Limits limits)
            throws UnusableInputException {
        if (live.isEmpty()) {
            return EMPTY;
        }
        Deployment deployment = Importer.read(workspace.archives(live));
        MonitorExport export = MonitorExport.of(deployment, limits);
        export.gaps().stream()
                .filter(gap -> isNew.test(Names.owner(gap)))
                .forEach(gap -> LOG.warn("{}", PlainText.of(gap)));
        List<String> owners = deployment.processes().stream()
                .map(process -> Names.archive(Names.owner(process)))
                .toList();
        return new LiveModel(
                byName(live),
                new Patchwork(export.model(), owners),
                rules(deployment.origins().monitor(), export.model().contracts()),
                Weaving.of(deployment));
    }

    static Map<String, Version> byName(Collection<Version> versions) {
        return versions.stream().collect(Collectors.toMap(Version::name, version -> version));
    }

    private static Map<String, Set<Object>> rules(MonitorSettings settings, List<Contract> contracts) {
        Map<String, Set<Object>> rules = new HashMap<>();
        BiConsumer<String, Object> add =
                (place, rule) -> rules.computeIfAbsent(Names.owner(place), key -> new HashSet<>())
                        .add(rule);
        settings.unobserved().forEach(one -> add.accept(one.position().file(), one.target()));
        settings.deadlines().forEach(one -> add.accept(one.position().file(), List.of(one.target(), one.time())));
        contracts.forEach(
                contract -> expressions(contract).forEach(expression -> add.accept(expression.position(), contract)));
        return rules;
    }

    /** A contract that extends another has expressions from the files of both. */
    private static Stream<Contract.Expression> expressions(Contract contract) {
        Stream<Contract.Expression> values = Stream.concat(
                        contract.states().stream(),
                        contract.operations().stream().flatMap(one -> one.updates().stream()))
                .map(Contract.State::value);
        Stream<Contract.Expression> conditions = contract.operations().stream()
                .flatMap(operation -> operation.cases().stream())
                .flatMap(one -> Stream.of(
                        one.requires().stream(),
                        one.ensures().stream(),
                        one.signals().stream().map(Contract.Signal::condition)))
                .flatMap(some -> some);
        return Stream.of(values, conditions, contract.invariants().stream()).flatMap(some -> some);
    }

    /**
     * The model after a change, unless that takes all the deployments.
     *
     * @param now all that is live after it
     * @param patch the model of its neighbourhood
     */
    Optional<LiveModel> with(Map<String, Version> now, Set<String> changed, LiveModel patch) {
        boolean keepsRules = changed.stream().allMatch(name -> Objects.equals(rules.get(name), patch.rules.get(name)));
        return keepsRules && weaving.isEmpty() && patch.weaving.isEmpty()
                ? patchwork
                        .with(changed.stream().map(Names::archive).collect(Collectors.toSet()), patch.patchwork)
                        .map(patched -> new LiveModel(now, patched, rules, weaving))
                : Optional.empty();
    }

    /** For each process, the id of the version that it came from. */
    List<Long> versions() {
        return patchwork.owners().stream()
                .map(archive -> Objects.requireNonNull(live.get(Names.deployment(archive)))
                        .id())
                .toList();
    }

    /**
     * A monitor's options hold for its life, while the services that go around the proxy change with the model. Whoever
     * sets a deadline for a callback says that it passes.
     */
    MonitorModel behind(Upstreams upstreams) {
        MonitorModel model = patchwork.model();
        Set<String> bypassing = new HashSet<>(upstreams.bypassing(model));
        model.routes().stream()
                .filter(route -> route.deadline() != null)
                .map(route -> model.services().get(route.service()))
                .filter(service -> service.callback() && !service.paths().isEmpty())
                .forEach(service -> bypassing.remove(service.name()));
        List<Route> routes = model.routes().stream()
                .map(route ->
                        bypassing.contains(model.services().get(route.service()).name()) ? route.hidden() : route)
                .toList();
        return new MonitorModel(
                model.services(), routes, model.processes(), model.contracts(), model.schemas(), model.prohibitions());
    }
}
