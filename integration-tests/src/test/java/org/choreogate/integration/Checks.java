package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.cli.Main;
import org.choreogate.gate.Gate;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.rules.Severity;

/** Runs the product as the tests need it. */
public final class Checks {
    /** Maven runs a module's tests in the module's folder. */
    static final Path CHECKOUT = Path.of("").toAbsolutePath().getParent();

    public static final Path SAMPLES = CHECKOUT.resolve("wsdl-samples");

    /** What a command did. */
    record Outcome(int status, String out, String err) {}

    private Checks() {}

    public static Result check(Path deployment) {
        return check(deployment, false);
    }

    static Result check(Path deployment, boolean failures) {
        return Gate.check(
                List.of(deployment.toString()), failures, Limits.none().withTime(Duration.ofMinutes(2)));
    }

    /** The rules of the errors and warnings. */
    public static Set<String> rules(Result result) {
        return result.findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .map(Finding::rule)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static Outcome choreogate(Object... arguments) throws InterruptedException {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Outcome(status, out.toString(), err.toString());
    }

    /** Runs another program in the folder, where its output is kept too. */
    static Outcome execute(Path folder, List<String> command) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout.txt");
        Path err = folder.resolve("stderr.txt");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new Outcome(status, Files.readString(out), Files.readString(err));
    }

    static Outcome java(Path folder, Object... arguments) throws IOException, InterruptedException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return execute(
                folder,
                Stream.concat(Stream.of(java), Stream.of(arguments))
                        .map(Object::toString)
                        .toList());
    }

    public static List<Path> files(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    public static Path copy(Path from, Path to) throws IOException {
        for (Path file : files(from, "")) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
        return to;
    }

    /** Replaces text that must be there. */
    public static void edit(Path file, String old, String replacement) throws IOException {
        String text = Files.readString(file);
        assertThat(text).contains(old);
        Files.writeString(file, text.replace(old, replacement));
    }
}
