package org.choreogate.routes.store;

import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Who did what. An entry is written in the transaction of its deed, and nothing changes or removes one. */
public record Audit(Handle sql) {
    /** @param environment empty for what concerns the whole gateway */
    public record Entry(long id, Instant time, String actor, String environment, String action, String detail) {}

    public void add(String actor, String environment, String action, String detail) {
        sql.execute(
                "INSERT INTO audit (time, actor, environment, action, detail) VALUES (?, ?, ?, ?, ?)",
                System.currentTimeMillis(),
                actor,
                environment,
                action,
                detail);
    }

    public List<Entry> list(Page page) {
        return sql.select("SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?", page.before(), page.limit())
                .mapTo(Entry.class)
                .list();
    }
}
