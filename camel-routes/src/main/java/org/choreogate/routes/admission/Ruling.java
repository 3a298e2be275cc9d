package org.choreogate.routes.admission;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.waiver.Waiver;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Waivers;

/**
 * A judgement under the environment's waivers and mode.
 *
 * @param result holds the findings that count and that no waiver covers
 */
record Ruling(Result result, List<Waived> waived, Ground ground) {
    record Waived(Finding finding, Waiver waiver) {}

    /** Why a change is admitted, or that it is not. */
    enum Ground {
        CLEAR,
        WAIVED,
        ANNOTATE_ONLY,
        OVERRIDE,
        REFUSED;

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Ruling of(Tables tables, Change change, Result judged) {
        List<Waiver> waivers = tables.waivers(change.environment()).all().stream()
                .map(Waivers.Entry::waiver)
                .toList();
        List<Finding> standing = new ArrayList<>();
        List<Waived> waived = new ArrayList<>();
        for (Finding finding : judged.findings()) {
            Waiver.covering(finding, waivers, LocalDate.now(ZoneOffset.UTC))
                    .ifPresentOrElse(waiver -> waived.add(new Waived(finding, waiver)), () -> standing.add(finding));
        }
        Result result = Judge.revise(judged, standing, judged.unfinished());
        Ground ground;
        if (result.verdict().exitStatus() == 0) {
            ground = judged.verdict() == result.verdict() ? Ground.CLEAR : Ground.WAIVED;
        } else if (tables.environments().annotatesOnly(change.environment())) {
            ground = Ground.ANNOTATE_ONLY;
        } else {
            ground = change.override().isPresent() ? Ground.OVERRIDE : Ground.REFUSED;
        }
        return new Ruling(result, waived, ground);
    }

    boolean admits() {
        return ground != Ground.REFUSED;
    }
}
