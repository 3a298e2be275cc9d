package org.choreogate.routes.store;

/** The newest rows whose id is below {@code before}. */
public record Page(long before, int limit) {
    public static Page newest(int limit) {
        return new Page(Long.MAX_VALUE, limit);
    }
}
