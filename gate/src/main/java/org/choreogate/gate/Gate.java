package org.choreogate.gate;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.choreogate.bpel.Importer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.behaviour.Behaviour;
import org.choreogate.gate.behaviour.BehaviourCheck;
import org.choreogate.gate.fsp.FspCheck;
import org.choreogate.gate.monitor.ContractFiles;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;

/** Checks one deployment. Run it in a {@link Batch}, which gives it a deep stack and contains its failures. */
public final class Gate {
    private Gate() {}

    /**
     * @param paths folders, archives and process files, as the user spelled them
     * @param failures whether any invoke and any assign may fail
     */
    public static Result check(List<String> paths, boolean failures, Limits limits) {
        return new Inquiry(paths, List.of(), failures).run(limits, false);
    }

    /**
     * The deployment's own severities and waivers are not applied.
     *
     * @param wanted the processes whose conversations are checked; the others only take part in those
     */
    public static Result check(
            String input, Deployment deployment, Predicate<BpelProcess> wanted, boolean failures, Limits limits)
            throws UnusableInputException {
        if (!deployment.origins().contracts().isEmpty()) {
            ContractFiles.read(deployment.origins());
        }
        List<Finding> findings = new ArrayList<>();
        Optional<Weaving> weaving = deployment.diagnostics().isEmpty() ? Optional.empty() : Weaving.of(deployment);
        for (Diagnostic diagnostic : deployment.diagnostics()) {
            if (weaving.isEmpty() || !weaving.get().mends(diagnostic)) {
                findings.add(Finding.of(diagnostic));
            }
        }
        List<String> unfinished = new ArrayList<>(unchecked(deployment));
        Behaviour behaviour = behaviour(deployment, wanted, failures, limits);
        findings.addAll(behaviour.findings());
        unfinished.addAll(behaviour.unfinished());
        findings.sort(Finding::readingOrder);
        Stats stats = new Stats(
                deployment.processes().size(), deployment.wires().size(), behaviour.states(), behaviour.transitions());
        return Result.ofDeployment(input, findings, unfinished, Connections.of(deployment), stats);
    }

    /** A failure here leaves the importer's findings standing. */
    private static Behaviour behaviour(
            Deployment deployment, Predicate<BpelProcess> wanted, boolean failures, Limits limits)
            throws UnusableInputException {
        try {
            return BehaviourCheck.run(deployment, wanted, failures, limits);
        } catch (LimitReached e) {
            return new Behaviour(List.of(), List.of(FspCheck.describe(e.limit())), 0, 0);
        } catch (RuntimeException | StackOverflowError e) {
            if (Mishap.isLackOfMemory(e)) {
                throw e;
            }
            return new Behaviour(List.of(), List.of(Mishap.describe(e)), 0, 0);
        }
    }

    /** What the importer could not read or understand, one sentence for each. */
    public static List<String> unchecked(Deployment deployment) {
        List<String> reasons = new ArrayList<>();
        for (Deployment.Unchecked part : deployment.unchecked()) {
            reasons.add(unchecked(part));
        }
        return reasons;
    }

    public static String unchecked(Deployment.Unchecked part) {
        return part.position() + ": " + part.reason();
    }

    /** What a result calls these paths. */
    public static String name(List<String> paths) {
        return String.join(" ", paths);
    }

    public static Deployment read(List<String> paths) throws UnusableInputException {
        return Importer.read(parse(paths));
    }

    public static List<Path> parse(List<String> paths) throws UnusableInputException {
        List<Path> parsed = new ArrayList<>();
        for (String path : paths) {
            if (path.isEmpty()) {
                throw new UnusableInputException("a path is empty");
            }
            try {
                parsed.add(Path.of(path));
            } catch (InvalidPathException e) {
                throw new UnusableInputException(path + ": not a usable path: " + e.getReason());
            }
        }
        return parsed;
    }
}
