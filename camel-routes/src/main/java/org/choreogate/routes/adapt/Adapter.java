package org.choreogate.routes.adapt;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.choreogate.bpel.model.Digests;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.connector.adaptation.History;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.routes.proxy.Answer;
import org.choreogate.routes.proxy.Call;
import org.choreogate.routes.proxy.Mediation;
import org.choreogate.routes.proxy.Upstreams;
import org.jspecify.annotations.Nullable;

/** The adaptations in force at one proxy. They can be replaced while it runs, and a call keeps those that it met. */
public final class Adapter implements Mediation, AutoCloseable {
    private final Setting setting;
    private final Map<History, String> marks = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable AdviceRoutes> current = new AtomicReference<>();

    /**
     * @param upstreams where the services that advice sends to are reached
     * @param timeout how long the caller of a dropped request is left waiting
     * @param maxBodyBytes how long a message that is read or made may be
     */
    public record Setting(Upstreams upstreams, Duration timeout, int maxBodyBytes, MeterRegistry meters, Tags tags) {}

    public Adapter(Setting setting) {
        this.setting = setting;
    }

    /**
     * @param model of the same deployment
     * @throws IllegalArgumentException with a message for the user, and no change, if a target has no upstream
     */
    public void apply(Optional<Weaving> weaving, MonitorModel model) {
        replace(weaving.filter(found -> !found.joinPoints().isEmpty())
                .map(found -> new AdviceRoutes(found, model, setting, this::markOf))
                .orElse(null));
        Set<History> kept = weaving.map(Weaving::histories).orElse(Set.of());
        marks.replaceAll(
                (history, name) -> kept.contains(history) ? name : digest(history) + "@" + System.currentTimeMillis());
    }

    /** A history that has been out of force has missed requests, so it does not get its old marks back. */
    private String markOf(History history) {
        return marks.computeIfAbsent(history, Adapter::digest);
    }

    private static String digest(History history) {
        return Digests.of(history.spelling()).substring(0, 16);
    }

    private void replace(@Nullable AdviceRoutes next) {
        AdviceRoutes old = current.getAndSet(next);
        if (old != null) {
            old.release();
        }
    }

    @Override
    public Future<Answer> around(Call call, Function<Call, Future<Answer>> forward) {
        while (true) {
            AdviceRoutes routes = current.get();
            if (routes == null || !routes.concern(call)) {
                return forward.apply(call);
            }
            if (routes.acquire()) {
                return Future.<Void>succeededFuture()
                        .compose(now -> routes.run(call, forward))
                        .onComplete(answer -> routes.release());
            }
        }
    }

    @Override
    public void close() {
        replace(null);
    }
}
