package org.choreogate.gate.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The name and default severity of every rule. The texts are apart, so that a check need not load them. */
public final class Rules {
    private static final String ERRORS =
            """
            unknown-operation never-received pattern-mismatch message-mismatch undeclared-fault
            unexpected-message invalid-message overdue-message
            precondition-violation postcondition-violation invariant-violation contract-undefined
            deadlock missing-reply missing-request conflicting-receive conflicting-request join-failure
            property-violation unknown-label thread-starvation no-termination progress-violation
            breaking-change undeclared-name lost-provider
            unspecified-behaviour missing-behaviour negative-scenario inconsistent-scenarios
            adaptation-precedence adaptation-unmatched adaptation-misfit query-violation""";
    private static final String WARNINGS =
            """
            orphan-message missing-callback unhandled-fault ambiguous-wiring descriptor-mismatch unresolved-import
            bounded-check risky-change invalid-bpel certain-fault unchecked-partner implied-scenario adaptation-drift
            adaptation-condition""";
    private static final String NOTES =
            """
            dead-activity served-out-of-order uncorrelated-receive unfinished-conversation endless-service unused-chart
            adaptation-join-points query-witness engine-difference""";

    private static final int LAST_STATIC_RULE = 95;

    /** The standard skips this number. */
    private static final int UNASSIGNED_STATIC_RULE = 49;

    /** The static rules without which a process has no meaning. Engines run processes that break the others. */
    private static final Set<Integer> STATIC_ERRORS = Set.of(
            6, 7, 8, 10, 15, 18, 23, 25, 28, 34, 35, 36, 37, 44, 48, 53, 54, 58, 64, 65, 66, 68, 69, 70, 71, 72, 73, 77,
            84, 87, 88, 95);

    private static final Map<String, Severity> SEVERITIES = severities();

    private Rules() {}

    /** @throws IllegalArgumentException if no rule has this name */
    public static Severity severity(String id) {
        Severity severity = SEVERITIES.get(id);
        if (severity == null) {
            throw new IllegalArgumentException("No rule is named " + id);
        }
        return severity;
    }

    public static boolean exists(String id) {
        return SEVERITIES.containsKey(id);
    }

    /** Every rule's name: errors, warnings, notes, and then the standard's static rules. */
    public static List<String> ids() {
        return List.copyOf(SEVERITIES.keySet());
    }

    private static Map<String, Severity> severities() {
        Map<String, Severity> all = new LinkedHashMap<>();
        add(all, ERRORS, Severity.ERROR);
        add(all, WARNINGS, Severity.WARNING);
        add(all, NOTES, Severity.NOTE);
        for (int number = 1; number <= LAST_STATIC_RULE; number++) {
            if (number != UNASSIGNED_STATIC_RULE) {
                all.put(
                        (number < 10 ? "SA0000" : "SA000") + number,
                        STATIC_ERRORS.contains(number) ? Severity.ERROR : Severity.WARNING);
            }
        }
        return all;
    }

    private static void add(Map<String, Severity> all, String ids, Severity severity) {
        for (String id : ids.replace('\n', ' ').split(" ", -1)) {
            all.put(id, severity);
        }
    }
}
