package org.choreogate.routes.flow;

import java.util.List;
import org.choreogate.routes.admission.Announcer;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Version;

/** Fills the outbox. */
public record Dispatch(PerEnvironment handOn, List<Webhook> webhooks) implements Announcer {
    @Override
    public void admitted(Tables tables, String environment, Version version, String json) {
        queue(tables, environment, version, version.digest(), json);
    }

    @Override
    public void retired(Tables tables, String environment, Version version, String json) {
        queue(tables, environment, version, "", json);
    }

    @Override
    public void happened(Tables tables, String environment, String event, String json) {
        webhooks.forEach(webhook -> tables.outbox().add(webhook.name(), environment, event, "", json));
    }

    private void queue(Tables tables, String environment, Version version, String digest, String json) {
        if (handOn.of(environment).isPresent()) {
            tables.outbox().add(Target.NAME, environment, version.name() + "-" + version.version(), digest, json);
        }
    }
}
