package org.choreogate.gate.monitor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.model.MonitorFile;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.soap.Validator;
import org.choreogate.gate.Gate;

/** Reads the model that a command is to monitor with, and sees that the command's options fit it. */
public final class MonitorInput {
    private MonitorInput() {}

    /**
     * @param path a deployment, or a monitor file whose name ends in {@code .json}
     * @param remarks gets what the user should know, one sentence at a time
     * @param unfinished gets what will go unchecked
     */
    public static MonitorModel read(
            String path, Options options, Limits limits, Consumer<String> remarks, Consumer<String> unfinished)
            throws UnusableInputException {
        MonitorModel model = model(path, limits, remarks, unfinished);
        checkOptions(model, options, unfinished);
        return model;
    }

    /** Any other path is a deployment. */
    public static boolean isMonitorFile(String path) {
        return path.endsWith(".json") && Files.isRegularFile(Path.of(path));
    }

    private static MonitorModel model(String path, Limits limits, Consumer<String> remarks, Consumer<String> unfinished)
            throws UnusableInputException {
        if (isMonitorFile(path)) {
            try {
                return MonitorFile.read(Path.of(path));
            } catch (IOException e) {
                throw new UnusableInputException(String.valueOf(e.getMessage()));
            }
        }
        Deployment deployment = Gate.read(List.of(path));
        MonitorExport export = MonitorExport.of(deployment, limits);
        Gate.unchecked(deployment).forEach(unfinished);
        export.gaps().forEach(remarks);
        export.remarks().forEach(remarks);
        return export.model();
    }

    private static void checkOptions(MonitorModel model, Options options, Consumer<String> unfinished)
            throws UnusableInputException {
        Validator validator = new Validator(model.schemas());
        Set<String> targets = new TreeSet<>();
        for (Route route : model.routes()) {
            String service = model.services().get(route.service()).name();
            if (targets.add(service) && options.validate() && !validator.canValidate(route.signature())) {
                unfinished.accept("the schemas of " + service
                        + " are not complete or not sound, so its messages were not validated");
            }
            model.services()
                    .get(route.service())
                    .targets(route.signature().operation())
                    .forEach(targets::add);
        }
        for (String target : options.unobserved()) {
            if (!targets.contains(target)) {
                throw new UnusableInputException(
                        "there is no service or operation " + target + Spelling.hint(target, targets));
            }
        }
    }
}
