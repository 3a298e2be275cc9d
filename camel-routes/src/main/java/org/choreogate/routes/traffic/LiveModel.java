package org.choreogate.routes.traffic;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.report.PlainText;
import org.choreogate.routes.admission.Names;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.admission.Workspace;
import org.choreogate.routes.proxy.Upstreams;
import org.choreogate.routes.store.Version;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that is live in an environment, as a monitor knows it.
 *
 * @param versions for each of the model's processes, the id of the version that it came from
 */
record LiveModel(MonitorModel model, List<Long> versions, Optional<Weaving> weaving) {
    static final LiveModel EMPTY = new LiveModel(
            new MonitorModel(List.of(), List.of(), List.of(), List.of(), List.of(), List.of()),
            List.of(),
            Optional.empty());

    private static final Logger LOG = LoggerFactory.getLogger(LiveModel.class);

    /** @throws Refusal if the deployments do not make a model together */
    static LiveModel of(List<Version> live, Workspace workspace, Upstreams upstreams, Limits limits) {
        if (live.isEmpty()) {
            return EMPTY;
        }
        try {
            Deployment deployment = Importer.read(workspace.archives(live));
            MonitorExport export = MonitorExport.of(deployment, limits);
            export.gaps().forEach(gap -> LOG.warn("{}", PlainText.of(gap)));
            Map<String, Long> ids = live.stream().collect(Collectors.toMap(Version::name, Version::id));
            return new LiveModel(
                    withoutBypassing(export.model(), upstreams),
                    deployment.processes().stream()
                            .map(process -> Objects.requireNonNull(ids.get(Names.owner(process))))
                            .toList(),
                    Weaving.of(deployment));
        } catch (UnusableInputException e) {
            throw Refusal.unusable(String.valueOf(e.getMessage()));
        }
    }

    /**
     * A monitor's options hold for its life, while the services that go around the proxy change with the model. Whoever
     * sets a deadline for a callback says that it passes.
     */
    private static MonitorModel withoutBypassing(MonitorModel model, Upstreams upstreams) {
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
