package org.choreogate.routes.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Which live process calls which in one environment, and how the two fared when they were last checked together. */
public record Pairings(Handle sql, String environment) {
    private static final String ENTRIES =
            "SELECT caller_deployment, caller, provider_deployment, provider, verdict, decision FROM pairing ";
    private static final String ENDS = "caller_deployment, caller, provider_deployment, provider";
    private static final String GRAVITY =
            "CASE verdict WHEN 'block' THEN 0 WHEN 'inconclusive' THEN 1 WHEN 'annotate' THEN 2 ELSE 3 END";

    public record Entry(
            String callerDeployment,
            String caller,
            String providerDeployment,
            String provider,
            String verdict,
            long decision) {}

    public List<Entry> all() {
        return sql.select(ENTRIES + "WHERE environment = ? ORDER BY " + ENDS, environment)
                .mapTo(Entry.class)
                .list();
    }

    /** Some calls, and how many there are in all. */
    public record Excerpt(List<Entry> calls, int total) {}

    /**
     * The calls with the gravest verdicts first.
     *
     * @param deployment which must be at one end, if it is given
     */
    public Excerpt gravest(Optional<String> deployment, int limit) {
        String which = deployment.isEmpty()
                ? "WHERE environment = :environment"
                : "WHERE (environment = :environment AND caller_deployment = :deployment)"
                        + " OR (environment = :environment AND provider_deployment = :deployment)";
        Map<String, String> names = Map.of("environment", environment, "deployment", deployment.orElse(""));
        return new Excerpt(
                sql.createQuery(ENTRIES + which + " ORDER BY " + GRAVITY + ", " + ENDS + " LIMIT :most")
                        .bindMap(names)
                        .bind("most", limit)
                        .mapTo(Entry.class)
                        .list(),
                sql.createQuery("SELECT COUNT(*) FROM pairing " + which)
                        .bindMap(names)
                        .mapTo(Integer.class)
                        .one());
    }

    public void forgetCallsOf(String deployment) {
        sql.execute("DELETE FROM pairing WHERE environment = ? AND caller_deployment = ?", environment, deployment);
    }

    public void add(Entry pair) {
        sql.execute(
                "INSERT INTO pairing VALUES (?, ?, ?, ?, ?, ?, ?)",
                environment,
                pair.callerDeployment(),
                pair.caller(),
                pair.providerDeployment(),
                pair.provider(),
                pair.verdict(),
                pair.decision());
    }
}
