package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Condition;
import org.junit.jupiter.api.io.TempDir;

/** A test of one small deployment, of which "shop" is the process that an open client starts. */
abstract class Scenario {
    @TempDir
    Path folder;

    static Composition shop(Act... steps) {
        return new Composition().process("shop", forClient(steps));
    }

    /** The shop starts the depot, and then each does its part. */
    static Composition shopAndDepot(Act shop, Act depot) {
        return shop(send("depot", "open"), shop).process("depot", start("shop", "open"), depot);
    }

    /** An if on a condition that nothing is known about. */
    static Act perhaps(Act then, Act otherwise) {
        return new Act.If(Condition.Free.UNKNOWN, then, otherwise);
    }

    Result check(Composition composition) throws IOException {
        return finished(Checks.check(composition.writeTo(folder)));
    }

    /** The rules of the errors and warnings. */
    Set<String> rules(Composition composition) throws IOException {
        return Checks.rules(check(composition));
    }

    /** The rules of the errors and warnings, for the files as they now are. */
    Set<String> rulesAfterEdit(String file, String old, String replacement) throws IOException {
        Checks.edit(folder.resolve(file), old, replacement);
        return Checks.rules(finished(Checks.check(folder)));
    }

    Finding only(String rule, Composition composition) throws IOException {
        List<Finding> findings = check(composition).findings();
        List<Finding> matching =
                findings.stream().filter(finding -> finding.rule().equals(rule)).toList();
        assertThat(matching).as("%s among %s", rule, findings).hasSize(1);
        return matching.get(0);
    }

    String sourceLine(Position position) throws IOException {
        return Files.readAllLines(Path.of(position.file())).get(position.line() - 1);
    }

    private static Result finished(Result result) {
        assertThat(result.error()).isEmpty();
        assertThat(result.unfinished()).isEmpty();
        return result;
    }
}
