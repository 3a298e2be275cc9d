package org.choreogate.routes.flow;

import java.util.concurrent.CompletableFuture;

/** Follows the traffic of what is admitted. */
public interface Onlooker {
    /** Tells the registry which versions are in open conversations now. */
    void report(String environment);

    /** Ends when new conversations follow what is live now, or when that has failed. */
    CompletableFuture<Void> refresh(String environment);
}
