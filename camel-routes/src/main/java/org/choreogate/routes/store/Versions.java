package org.choreogate.routes.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The versions of one environment's deployments. Change them only under {@link Environments#lock}. */
public record Versions(Handle sql, String environment) {
    private static final String VERSIONS = "SELECT " + Version.COLUMNS + " FROM version v WHERE environment = ? ";
    private static final String ENTRIES =
            """
            SELECT name, version, verdict, admission, state, instances, digest, decision, time, actor
            FROM version v JOIN decision d ON d.id = v.decision WHERE v.environment = ?\s""";

    /** @param instances how many of its instances are known to be running */
    public record Entry(
            String name,
            int version,
            String verdict,
            String admission,
            String state,
            long instances,
            String digest,
            long decision,
            Instant time,
            String actor) {}

    public List<Entry> liveEntries() {
        return sql.select(ENTRIES + "AND state = 'live' ORDER BY name", environment)
                .mapTo(Entry.class)
                .list();
    }

    /** The newest first. */
    public List<Entry> history(String name) {
        return sql.select(ENTRIES + "AND name = ? ORDER BY version DESC", environment, name)
                .mapTo(Entry.class)
                .list();
    }

    public List<Version> live() {
        return sql.select(VERSIONS + "AND state = 'live' ORDER BY name", environment)
                .mapTo(Version.class)
                .list();
    }

    public Optional<Version> live(String name) {
        return sql.select(VERSIONS + "AND name = ? AND state = 'live'", environment, name)
                .mapTo(Version.class)
                .findOne();
    }

    public Optional<Version> find(String name, long number) {
        return sql.select(VERSIONS + "AND name = ? AND version = ?", environment, name, number)
                .mapTo(Version.class)
                .findOne();
    }

    public int nextNumber(String name) {
        return sql.select(
                        "SELECT COALESCE(MAX(version), 0) + 1 FROM version WHERE environment = ? AND name = ?",
                        environment,
                        name)
                .mapTo(Integer.class)
                .one();
    }

    /** Makes an archive live, in place of the version that was. */
    public Version add(String name, String digest, long decision) {
        live(name).ifPresent(old -> end(old, "superseded"));
        sql.execute(
                "INSERT INTO version (environment, name, version, digest, decision, state, instances)"
                        + " VALUES (?, ?, ?, ?, ?, 'live', 0)",
                environment,
                name,
                nextNumber(name),
                digest,
                decision);
        return live(name).orElseThrow();
    }

    public void retire(Version version) {
        end(version, "retired");
    }

    public boolean hasInstances(Version version) {
        return sql.select("SELECT instances FROM version WHERE id = ?", version.id())
                        .mapTo(Long.class)
                        .one()
                > 0;
    }

    public void setInstances(Version version, long instances) {
        sql.execute("UPDATE version SET instances = ? WHERE id = ?", instances, version.id());
        reindex(version);
    }

    public Set<String> charges(Version version) {
        return sql.select("SELECT finding FROM charge WHERE version = ?", version.id())
                .mapTo(String.class)
                .set();
    }

    public void charge(Version version, Set<String> findings) {
        findings.forEach(finding -> sql.execute("INSERT INTO charge VALUES (?, ?)", version.id(), finding));
    }

    private void end(Version version, String state) {
        sql.execute("UPDATE version SET state = ? WHERE id = ?", state, version.id());
        reindex(version);
    }

    private void reindex(Version version) {
        sql.execute(
                """
                UPDATE wiring_key SET standing = (
                    SELECT CASE WHEN state = 'live' THEN 'live' WHEN instances > 0 THEN 'running' ELSE 'gone' END
                    FROM version WHERE id = ?)
                WHERE version = ?""",
                version.id(),
                version.id());
    }
}
