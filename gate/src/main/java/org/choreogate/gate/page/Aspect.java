package org.choreogate.gate.page;

/** The kinds of compatibility that a report tells apart. */
enum Aspect {
    INTERFACE("Interface", "Both sides agree on operations, message schemas and faults."),
    SAFETY("Safety", "No order of messages leads to a deadlock or an unanswered request."),
    LIVENESS("Liveness", "Every conversation that starts can complete."),
    SUCCESSION("Old version", "Whatever worked with the old version works with this one.");

    final String title;
    final String promise;

    Aspect(String title, String promise) {
        this.title = title;
        this.promise = promise;
    }

    static Aspect of(String rule) {
        return switch (rule) {
            case "unknown-operation",
                    "never-received",
                    "pattern-mismatch",
                    "message-mismatch",
                    "undeclared-fault",
                    "undeclared-name",
                    "ambiguous-wiring",
                    "unresolved-import",
                    "invalid-bpel",
                    "descriptor-mismatch",
                    "lost-provider",
                    "invalid-message" -> INTERFACE;
            case "no-termination", "progress-violation", "missing-callback", "endless-service", "overdue-message" ->
                LIVENESS;
            case "breaking-change", "risky-change" -> SUCCESSION;
            default -> rule.startsWith("SA0") ? INTERFACE : SAFETY;
        };
    }
}
