package org.choreogate.routes.store;

import java.util.List;
import org.jdbi.v3.core.Handle;

/** Which live process calls which in one environment, and how the two fared when they were last checked together. */
public record Pairings(Handle sql, String environment) {
    private static final String ENTRIES =
            "SELECT caller_deployment, caller, provider_deployment, provider, verdict, decision FROM pairing ";
    private static final String ORDER = " ORDER BY caller_deployment, caller, provider_deployment, provider";

    public record Entry(
            String callerDeployment,
            String caller,
            String providerDeployment,
            String provider,
            String verdict,
            long decision) {}

    public List<Entry> all() {
        return sql.select(ENTRIES + "WHERE environment = ?" + ORDER, environment)
                .mapTo(Entry.class)
                .list();
    }

    /** Those with the deployment at either end. */
    public List<Entry> of(String deployment) {
        return sql.select(
                        ENTRIES + "WHERE (environment = ? AND caller_deployment = ?)"
                                + " OR (environment = ? AND provider_deployment = ?)" + ORDER,
                        environment,
                        deployment,
                        environment,
                        deployment)
                .mapTo(Entry.class)
                .list();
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
