package org.choreogate.gate.waiver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Finding;
import org.junit.jupiter.api.Test;

class WaiverTest {
    private static final LocalDate LAST_DAY = LocalDate.of(2031, 3, 31);
    private static final Finding HANG = finding("deadlock", "shop");
    private static final Finding OTHER_HANG = finding("deadlock", "bank");

    @Test
    void aFingerprintCoversOneFindingAndARuleAllOfItsKind() {
        Waiver one = waiver(HANG.fingerprint().toUpperCase(Locale.ROOT), "");
        assertThat(List.of(HANG, OTHER_HANG)).filteredOn(one::matches).containsExactly(HANG);
        assertThat(List.of(HANG, OTHER_HANG, finding("missing-reply", "shop")))
                .filteredOn(waiver("", "deadlock")::matches)
                .containsExactly(HANG, OTHER_HANG);
    }

    @Test
    void aWaiverHoldsThroughItsLastDay() {
        List<Waiver> waivers = List.of(waiver("", "deadlock"));
        assertThat(Waiver.covering(HANG, waivers, LAST_DAY)).isPresent();
        assertThat(Waiver.covering(HANG, waivers, LAST_DAY.plusDays(1))).isEmpty();
    }

    @Test
    void anIncompleteWaiverIsRefusedInWords() {
        assertThatThrownBy(() -> waiver("", "")).hasMessageContaining("a fingerprint or a rule");
        assertThatThrownBy(() -> waiver("abc", "")).hasMessageContaining("16 hexadecimal digits");
        assertThatThrownBy(() -> waiver("", "deadlok")).hasMessageContaining("the nearest is deadlock");
        assertThatThrownBy(() -> Waiver.parse("", "deadlock", " ", "why", "2031-03-31"))
                .hasMessageContaining("an owner");
        assertThatThrownBy(() -> Waiver.parse("", "deadlock", "team", "why", "soon"))
                .hasMessageContaining("expires");
    }

    private static Waiver waiver(String fingerprint, String rule) {
        return Waiver.parse(fingerprint, rule, "payments", "mended in the next release", LAST_DAY.toString());
    }

    private static Finding finding(String rule, String party) {
        return new Finding(rule, "it hangs", new Position("a.bpel", 1, 1), party, List.of(party));
    }
}
