package org.choreogate.routes.store;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The versions of one environment's deployments. Change them only under {@link Environments#lock}. */
public record Versions(Handle sql, String environment) {
    private static final String VERSIONS = "SELECT " + Version.COLUMNS + " FROM version v WHERE environment = ? ";
    private static final String CONVERSATIONS =
            "(SELECT COALESCE(SUM(conversations), 0) FROM observed o WHERE o.version = v.id)";
    private static final String IS_RUNNING = "instances + " + CONVERSATIONS + " > 0";
    private static final String HOLDS = "LOWER(name) LIKE ? ESCAPE '!'";
    private static final String ENTRIES = "SELECT name, version, verdict, admission, state, instances, " + CONVERSATIONS
            + " AS conversations, digest, decision, time, actor"
            + " FROM version v JOIN decision d ON d.id = v.decision WHERE v.environment = ? ";

    /**
     * @param instances how many the engine was said to run
     * @param conversations how many open ones the proxy sees it in
     */
    public record Entry(
            String name,
            int version,
            String verdict,
            String admission,
            String state,
            long instances,
            long conversations,
            String digest,
            long decision,
            Instant time,
            String actor) {}

    public List<Entry> liveEntries() {
        return sql.select(ENTRIES + "AND state = 'live' ORDER BY name", environment)
                .mapTo(Entry.class)
                .list();
    }

    /** The first of the live ones whose names hold the text, in any case. */
    public List<Entry> liveEntries(String part, int limit) {
        return sql.select(
                        ENTRIES + "AND state = 'live' AND " + HOLDS + " ORDER BY name LIMIT ?",
                        environment,
                        pattern(part),
                        limit)
                .mapTo(Entry.class)
                .list();
    }

    public int countLive(String part) {
        return sql.select(
                        "SELECT COUNT(*) FROM version WHERE environment = ? AND state = 'live' AND " + HOLDS,
                        environment,
                        pattern(part))
                .mapTo(Integer.class)
                .one();
    }

    /** No name has a control character, and PostgreSQL refuses one of them. */
    private static String pattern(String part) {
        return "%" + part.toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0").replace('\0', ' ') + "%";
    }

    public Optional<Entry> liveEntry(String name) {
        return sql.select(ENTRIES + "AND name = ? AND state = 'live'", environment, name)
                .mapTo(Entry.class)
                .findOne();
    }

    /** The newest first. The page counts by the versions' numbers. */
    public List<Entry> history(String name, Page page) {
        return sql.select(
                        ENTRIES + "AND name = ? AND version < ? ORDER BY version DESC LIMIT ?",
                        environment,
                        name,
                        page.before(),
                        page.limit())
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
        return sql.select("SELECT " + IS_RUNNING + " FROM version v WHERE id = ?", version.id())
                .mapTo(Boolean.class)
                .one();
    }

    /** This also forgets what proxies saw, so that a gateway which is gone holds no version for ever. */
    public void setInstances(Version version, long instances) {
        sql.execute("UPDATE version SET instances = ? WHERE id = ?", instances, version.id());
        sql.execute("DELETE FROM observed WHERE version = ?", version.id());
        reindex(version.id());
    }

    /** The open conversations that a gateway has reported, by the version's id. */
    public Map<Long, Long> observed(String gateway) {
        return sql.select(
                        "SELECT o.version, conversations FROM observed o WHERE gateway = ?"
                                + " AND (SELECT environment FROM version v WHERE v.id = o.version) = ?",
                        gateway,
                        environment)
                .map((row, context) -> Map.entry(row.getLong(1), row.getLong(2)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    public void observe(String gateway, Map<Long, Long> conversations) {
        Set<Long> earlier = observed(gateway).keySet();
        earlier.forEach(id -> sql.execute("DELETE FROM observed WHERE version = ? AND gateway = ?", id, gateway));
        conversations.forEach((id, count) ->
                sql.execute("INSERT INTO observed SELECT id, ?, ? FROM version WHERE id = ?", gateway, count, id));
        Stream.concat(earlier.stream(), conversations.keySet().stream())
                .filter(id -> earlier.contains(id) != conversations.containsKey(id))
                .forEach(this::reindex);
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
        reindex(version.id());
    }

    private void reindex(long id) {
        sql.execute(
                "UPDATE wiring_key SET standing = (SELECT CASE WHEN state = 'live' THEN 'live' WHEN " + IS_RUNNING
                        + " THEN 'running' ELSE 'gone' END FROM version v WHERE id = ?) WHERE version = ?",
                id,
                id);
    }
}
