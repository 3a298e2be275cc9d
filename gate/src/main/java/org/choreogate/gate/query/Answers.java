package org.choreogate.gate.query;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.checker.ctl.Ctl;
import org.choreogate.checker.ctl.CtlCheck;
import org.choreogate.checker.ctl.Evidence;
import org.choreogate.checker.ctl.Truth;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Remark;
import org.choreogate.gate.result.Step;

/** Words the answer to a query. */
final class Answers {
    private static final int MOST_REPEATED = 6;

    private Answers() {}

    /** Nothing, if the query holds and no run shows that. */
    static List<Finding> findings(String query, Ctl formula, CtlCheck.Answer answer, List<Topic.Scene> scenes) {
        boolean holds = answer.truth() == Truth.TRUE;
        String rule = holds ? "query-witness" : "query-violation";
        String opening = query + (holds ? " holds: " : " does not hold: ");
        if (answer.evidence().isPresent()) {
            Evidence evidence = answer.evidence().get();
            Topic.Scene scene = scenes.get(evidence.subject());
            Finding bare = new Finding(rule, "", scene.position(), query, List.of());
            List<String> labels = new ArrayList<>(evidence.run().stem());
            evidence.run().loop().ifPresent(labels::addAll);
            String ending = evidence.run()
                    .loop()
                    .map(loop -> repeating(scene.teller().tell(loop, bare)))
                    .orElseGet(() -> ending(evidence, scene));
            Finding told = scene.teller().tell(labels, bare);
            String run = told.trace().isEmpty() ? " has a run without messages that " : " has this run, which ";
            return List.of(told.withMessage(opening + scene.name() + run + ending));
        } else if (holds || scenes.isEmpty()) {
            return List.of();
        }
        String reason = formula.isTemporal()
                ? "there is no such run"
                : "without an operator such as EF or AG, it is about the start alone";
        return List.of(new Finding(rule, opening + reason, scenes.get(0).position(), query, List.of()));
    }

    private static String ending(Evidence evidence, Topic.Scene scene) {
        String end = evidence.end().orElse("");
        List<String> claims = evidence.claims().stream()
                .filter(claim -> !claim.text().equals(end))
                .map(claim -> claim.text() + (claim.holds() ? " is true" : " is false"))
                .distinct()
                .toList();
        String place =
                switch (end) {
                    case Vocabulary.COMPLETED -> "completes";
                    case Ctl.DEADLOCK -> scene.knowsDeadlocks() ? "ends in a deadlock" : "ends without completing";
                    case Vocabulary.SERVING -> "ends with services that wait for work";
                    case Ctl.ERROR -> "ends in an error that check explains";
                    default -> "comes to a point";
                };
        return claims.isEmpty() ? place : place + (end.isEmpty() ? " where " : ", where ") + Phrases.and(claims);
    }

    private static String repeating(Finding loop) {
        List<String> steps = loop.course().isEmpty()
                ? loop.trace().stream().map(Step::sentence).toList()
                : loop.course().stream().map(Remark::text).toList();
        if (steps.isEmpty()) {
            return "then goes round a loop without messages for ever";
        }
        String more = steps.size() > MOST_REPEATED ? "; and " + (steps.size() - MOST_REPEATED) + " more steps" : "";
        return "repeats its last steps for ever: "
                + String.join("; ", steps.subList(0, Math.min(steps.size(), MOST_REPEATED))) + more;
    }
}
