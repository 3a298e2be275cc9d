package org.choreogate.routes.store;

import java.util.List;
import org.choreogate.gate.waiver.Waiver;
import org.jdbi.v3.core.Handle;

/** The waivers of one environment, expired ones too. */
public record Waivers(Handle sql, String environment) {
    public record Entry(long id, String fingerprint, String rule, String owner, String reason, String expires) {
        public Waiver waiver() {
            return Waiver.parse(fingerprint, rule, owner, reason, expires);
        }
    }

    public List<Entry> all() {
        return sql.select(
                        "SELECT id, fingerprint, rule, owner, reason, expires FROM waiver"
                                + " WHERE environment = ? ORDER BY id",
                        environment)
                .mapTo(Entry.class)
                .list();
    }

    public Entry add(Waiver waiver) {
        return sql.select(
                        "INSERT INTO waiver (environment, fingerprint, rule, owner, reason, expires)"
                                + " VALUES (?, ?, ?, ?, ?, ?) RETURNING id, fingerprint, rule, owner, reason, expires",
                        environment,
                        waiver.fingerprint(),
                        waiver.rule(),
                        waiver.owner(),
                        waiver.reason(),
                        waiver.expires().toString())
                .mapTo(Entry.class)
                .one();
    }

    /** @return whether there was one */
    public boolean remove(long id) {
        return sql.execute("DELETE FROM waiver WHERE environment = ? AND id = ?", environment, id) > 0;
    }
}
