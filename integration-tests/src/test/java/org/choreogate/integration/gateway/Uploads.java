package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.gateway.TestGateway.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Digests;

/** Uploads ever new versions of one deployment, and remembers those that the gateway has acknowledged. */
final class Uploads {
    private static final String NAME = "loner";

    private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
    private final AtomicInteger marks = new AtomicInteger();

    Api.Answer next(Api api) {
        byte[] archive = Api.zip(Shops.marked(Shops.loner(NAME), marks.incrementAndGet()));
        Api.Answer answer = api.deploy(Front.ENVIRONMENT, NAME, archive);
        if (answer.status() == 201) {
            assertThat(acknowledged.put(answer.json().path("version").asText(), Digests.of(archive)))
                    .isNull();
        }
        return answer;
    }

    int acknowledged() {
        return acknowledged.size();
    }

    /** Each is in the registry, the registry is whole, and the engine gets all that the registry has. */
    void assertNoneIsLost(Api api, Path engine) throws Exception {
        await(
                "all is handed on",
                () -> api.get(Front.API + "/deliveries").is(200).json().isEmpty());
        Api.Answer history =
                api.get(Front.API + "/deployments/" + NAME + "/versions").is(200);
        Map<String, String> registered = history.json()
                .valueStream()
                .collect(Collectors.toMap(entry -> entry.path("version").asText(), entry -> entry.path("digest")
                        .asText()));

        assertThat(registered).containsAllEntriesOf(acknowledged);
        assertThat(history.each("", "state")).startsWith("live").containsOnlyOnce("live");
        assertThat(api.get(Front.API + "/decisions?limit=1000&deployment=" + NAME)
                        .json())
                .hasSize(Math.min(1_000, registered.size()));
        for (Map.Entry<String, String> version : registered.entrySet()) {
            Path archive = engine.resolve(NAME + "-" + version.getKey() + ".zip");
            assertThat(Digests.of(Files.readAllBytes(archive))).isEqualTo(version.getValue());
        }
    }
}
