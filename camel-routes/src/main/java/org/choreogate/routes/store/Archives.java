package org.choreogate.routes.store;

import org.jdbi.v3.core.Handle;

/** The admitted archives, by digest. */
public record Archives(Handle sql) {
    public void put(String digest, byte[] content) {
        sql.execute("INSERT INTO archive VALUES (?, ?) ON CONFLICT (digest) DO NOTHING", digest, content);
    }

    public byte[] get(String digest) {
        return sql.select("SELECT content FROM archive WHERE digest = ?", digest)
                .mapTo(byte[].class)
                .one();
    }
}
