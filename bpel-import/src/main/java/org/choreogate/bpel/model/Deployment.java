package org.choreogate.bpel.model;

import java.util.List;
import org.choreogate.bpel.engines.Origins;

/**
 * Everything that is checked together.
 *
 * @param unchecked what could not be read or understood; while there is any, the deployment cannot pass
 * @param propertyFiles the {@code *.lts} files beside the processes
 * @param chartFiles the PlantUML and Z.120 files beside them
 */
public record Deployment(
        List<BpelProcess> processes,
        List<Wire> wires,
        List<Diagnostic> diagnostics,
        List<Unchecked> unchecked,
        List<TextFile> propertyFiles,
        List<TextFile> chartFiles,
        List<Host> hosts,
        Origins origins) {
    public Deployment {
        processes = List.copyOf(processes);
        wires = List.copyOf(wires);
        diagnostics = List.copyOf(diagnostics);
        unchecked = List.copyOf(unchecked);
        propertyFiles = List.copyOf(propertyFiles);
        chartFiles = List.copyOf(chartFiles);
        hosts = List.copyOf(hosts);
    }

    /** One of the processes, with no wire to any other. */
    public Deployment only(BpelProcess process) {
        return with(List.of(process), List.of());
    }

    /** The same files, with other processes and wires. */
    public Deployment with(List<BpelProcess> others, List<Wire> between) {
        return new Deployment(others, between, diagnostics, unchecked, propertyFiles, chartFiles, hosts, origins);
    }

    /** A file or construct whose behaviour is unknown. */
    public record Unchecked(String reason, Position position) {}

    public record TextFile(String file, String text) {}
}
