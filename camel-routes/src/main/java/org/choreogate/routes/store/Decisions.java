package org.choreogate.routes.store;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Every change that was judged in one environment, admitted or not. */
public record Decisions(Handle sql, String environment) {
    private static final String ENTRIES = "SELECT id, time, actor, summary, verdict, admission FROM decision d ";

    public record Entry(long id, Instant time, String actor, String summary, String verdict, String admission) {}

    /** A decision for programs and for people. */
    public record Text(String json, String report) {}

    /** @param names the deployments that the change is about */
    public long add(Collection<String> names, String actor, String summary, String verdict, String admission) {
        long id = sql.select(
                        "INSERT INTO decision (environment, time, actor, summary, verdict, admission, json, report)"
                                + " VALUES (?, ?, ?, ?, ?, ?, '', '') RETURNING id",
                        environment,
                        System.currentTimeMillis(),
                        actor,
                        summary,
                        verdict,
                        admission)
                .mapTo(Long.class)
                .one();
        names.forEach(name -> sql.execute("INSERT INTO decision_subject VALUES (?, ?, ?)", environment, name, id));
        return id;
    }

    /** The text names the decision's own id, so it follows {@link #add}. */
    public void describe(long id, Text text) {
        sql.execute("UPDATE decision SET json = ?, report = ? WHERE id = ?", text.json(), text.report(), id);
    }

    public Optional<Text> text(long id) {
        return sql.select("SELECT json, report FROM decision WHERE environment = ? AND id = ?", environment, id)
                .mapTo(Text.class)
                .findOne();
    }

    public List<Entry> list(Page page) {
        return sql.select(
                        ENTRIES + "WHERE environment = ? AND id < ? ORDER BY id DESC LIMIT ?",
                        environment,
                        page.before(),
                        page.limit())
                .mapTo(Entry.class)
                .list();
    }

    public List<Entry> about(String name, Page page) {
        return sql.select(
                        ENTRIES + "JOIN decision_subject s ON s.decision = d.id"
                                + " WHERE s.environment = ? AND name = ? AND decision < ? ORDER BY decision DESC LIMIT ?",
                        environment,
                        name,
                        page.before(),
                        page.limit())
                .mapTo(Entry.class)
                .list();
    }
}
