package org.choreogate.routes.store;

/** An admitted archive of a deployment. None of this ever changes. */
public record Version(long id, String name, int version, String digest) {
    static final String COLUMNS = "v.id, v.name, v.version, v.digest";
}
