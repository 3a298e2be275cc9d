package org.choreogate.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Where results go, and in which formats. */
final class Outputs {
    /** @param file empty for standard output */
    record Output(ReportFormat format, String file) {}

    static final class Converter implements ITypeConverter<Output> {
        @Override
        public Output convert(String text) {
            String[] parts = text.split("=", 2);
            try {
                if (parts.length == 2 && Path.of(parts[1]).toString().isEmpty()) {
                    throw new TypeConversionException("'" + text + "' names no file");
                }
                return new Output(ReportFormat.named(parts[0]), parts.length == 2 ? parts[1] : "");
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(String.valueOf(e.getMessage()));
            }
        }
    }

    /** The formats, for the help and the shell's completion. */
    static final class Labels implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ReportFormat.labels().iterator();
        }
    }

    final ReportFormat printed;
    private final List<Output> files = new ArrayList<>();

    /** Text is printed unless another format is. */
    Outputs(List<Output> outputs, CommandSpec command) {
        ReportFormat chosen = null;
        Set<Path> targets = new HashSet<>();
        for (Output output : outputs) {
            if (!output.file().isEmpty()) {
                if (!targets.add(Path.of(output.file()).toAbsolutePath().normalize())) {
                    throw new ParameterException(command.commandLine(), "two formats go to " + output.file());
                }
                files.add(output);
            } else if (chosen != null && chosen != output.format()) {
                throw new ParameterException(
                        command.commandLine(),
                        "only one format can be printed; give the others a file, as in --format sarif=out.sarif");
            } else {
                chosen = output.format();
            }
        }
        printed = chosen == null ? ReportFormat.TEXT : chosen;
    }

    /** Writes what has to wait for the last result. */
    void finish(List<Result> results, FailOn failOn, boolean verbose, PrintWriter out) throws UnusableInputException {
        if (!printed.isStream()) {
            out.print(printed.render(results, failOn, verbose));
        }
        for (Output output : files) {
            OutputFiles.write(Path.of(output.file()), output.format().render(results, failOn, verbose));
        }
    }
}
