package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.choreogate.gate.rules.Severity;
import org.choreogate.integration.builder.Estate;
import org.choreogate.integration.builder.Family;
import org.choreogate.integration.builder.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Unreduced, each of these has more states than could ever be stored. */
class FamiliesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aSoundFamilyPassesInFewStates(Family family) throws IOException {
        Result result = Checks.check(family.sound(size(family)).writeTo(folder));

        assertThat(result.verdict()).as(result.toString()).isEqualTo(Verdict.PASS);
        assertThat(result.stats().processes()).isEqualTo(size(family) + 1);
        assertThat(result.stats().states()).isLessThan(maxStates(family));
    }

    @ParameterizedTest
    @EnumSource
    void oneBrokenPartnerIsFoundAndNamedInFewStates(Family family) throws IOException {
        Result result = Checks.check(family.broken(size(family)).writeTo(folder));

        assertThat(result.unfinished()).isEmpty();
        assertThat(result.findings())
                .filteredOn(finding -> finding.severity() != Severity.NOTE)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.rule()).isEqualTo("deadlock");
                    assertThat(finding.position().file()).endsWith("partner" + 2 * size(family) / 3 + ".bpel");
                });
        assertThat(result.stats().states()).isLessThan(maxStates(family));
    }

    @ParameterizedTest
    @EnumSource
    void otherTopologiesPassInFewStatesToo(Topology topology) throws IOException {
        Result result = Checks.check(topology.of(50).writeTo(folder));

        assertThat(result.verdict()).as(result.toString()).isEqualTo(Verdict.PASS);
        assertThat(result.stats().states()).isLessThan(100_000);
    }

    @Test
    void tenTimesTheEstateHasTenTimesTheStates() throws IOException {
        Result small = Checks.check(Estate.writeTo(folder.resolve("small"), 30));
        Result large = Checks.check(Estate.writeTo(folder.resolve("large"), 300));

        assertThat(large.verdict()).as(large.toString()).isEqualTo(Verdict.PASS);
        assertThat(large.stats().processes()).isEqualTo(300);
        assertThat(large.stats().states())
                .isLessThanOrEqualTo(10 * small.stats().states());
    }

    /** Interleaving reduction alone would keep 2^50 sets of completed reservations of the saga. */
    private static int maxStates(Family family) {
        return family == Family.SAGA ? 250_000 : 50_000;
    }

    private static int size(Family family) {
        return family == Family.SAGA ? 50 : 200;
    }
}
