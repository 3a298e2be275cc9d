package org.choreogate.routes.store;

import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The environments and their modes. */
public record Environments(Handle sql) {
    public static final String ENFORCE = "enforce";
    public static final String ANNOTATE_ONLY = "annotate-only";

    private static final String ENTRIES =
            """
            SELECT name, mode,
                (SELECT COUNT(*) FROM version v WHERE v.environment = e.name AND state = 'live') AS deployments
            FROM environment e\s""";

    public record Entry(String name, String mode, long deployments) {}

    public List<Entry> all() {
        return sql.select(ENTRIES + "ORDER BY name").mapTo(Entry.class).list();
    }

    public List<String> names() {
        return sql.select("SELECT name FROM environment ORDER BY name")
                .mapTo(String.class)
                .list();
    }

    public Optional<Entry> find(String name) {
        return sql.select(ENTRIES + "WHERE name = ?", name).mapTo(Entry.class).findOne();
    }

    /** Makes the environment on first use, and keeps every other writer of it waiting until the transaction ends. */
    public void lock(String name) {
        sql.execute(
                "INSERT INTO environment VALUES (?, ?, 0) ON CONFLICT (name) DO UPDATE SET mode = environment.mode",
                name,
                ENFORCE);
    }

    public boolean annotatesOnly(String name) {
        return sql.select("SELECT 1 FROM environment WHERE name = ? AND mode = ?", name, ANNOTATE_ONLY)
                .mapTo(Integer.class)
                .findOne()
                .isPresent();
    }

    public void setMode(String name, String mode) {
        sql.execute("UPDATE environment SET mode = ? WHERE name = ?", mode, name);
    }

    /** A number that grows whenever the live deployments change. */
    public long revision(String name) {
        return sql.select("SELECT revision FROM environment WHERE name = ?", name)
                .mapTo(Long.class)
                .findOne()
                .orElse(0L);
    }

    public void advance(String name) {
        sql.execute("UPDATE environment SET revision = revision + 1 WHERE name = ?", name);
    }
}
