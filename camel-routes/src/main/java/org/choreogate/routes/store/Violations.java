package org.choreogate.routes.store;

import java.util.List;
import org.jdbi.v3.core.Handle;

/** The latest findings about one environment's traffic. */
public record Violations(Handle sql, String environment) {
    public static final int KEPT = 10_000;

    public record Entry(long id, String json) {}

    public void add(String json) {
        sql.execute("INSERT INTO violation (environment, json) VALUES (?, ?)", environment, json);
    }

    public void forgetOldest() {
        sql.execute(
                "DELETE FROM violation WHERE environment = ? AND id <="
                        + " (SELECT id FROM violation WHERE environment = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
                environment,
                environment,
                KEPT);
    }

    public List<Entry> list(Page page) {
        return sql.select(
                        "SELECT id, json FROM violation WHERE environment = ? AND id < ? ORDER BY id DESC LIMIT ?",
                        environment,
                        page.before(),
                        page.limit())
                .mapTo(Entry.class)
                .list();
    }
}
