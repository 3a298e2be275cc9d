package org.choreogate.routes.store;

import org.jdbi.v3.core.Handle;

/** The tables, through one connection. */
public final class Tables {
    private final Handle sql;

    Tables(Handle sql) {
        this.sql = sql;
    }

    public Environments environments() {
        return new Environments(sql);
    }

    public Versions versions(String environment) {
        return new Versions(sql, environment);
    }

    public WiringIndex index(String environment) {
        return new WiringIndex(sql, environment);
    }

    public Archives archives() {
        return new Archives(sql);
    }

    public Decisions decisions(String environment) {
        return new Decisions(sql, environment);
    }

    public Pairings pairings(String environment) {
        return new Pairings(sql, environment);
    }

    public Waivers waivers(String environment) {
        return new Waivers(sql, environment);
    }

    public Violations violations(String environment) {
        return new Violations(sql, environment);
    }

    public Audit audit() {
        return new Audit(sql);
    }

    public Tokens tokens() {
        return new Tokens(sql);
    }

    public Outbox outbox() {
        return new Outbox(sql);
    }
}
