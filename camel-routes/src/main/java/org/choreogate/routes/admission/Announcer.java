package org.choreogate.routes.admission;

import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Version;

/** Queues what others must hear of a decision. It writes in the decision's own transaction, so neither is ever alone. */
public interface Announcer {
    void admitted(Tables tables, String environment, Version version, String json);

    void retired(Tables tables, String environment, Version version, String json);

    /** @param event {@code verdict} or {@code violation} */
    void happened(Tables tables, String environment, String event, String json);
}
