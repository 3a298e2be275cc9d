package org.choreogate.routes.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.choreogate.bpel.model.Digests;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Outbox;

/** Posts verdicts and violations to a URL. */
public final class Webhook implements Channel {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final URI url;
    private final Optional<String> secret;

    /** @param secret with which each body is signed */
    public Webhook(URI url, Optional<String> secret) {
        this.url = url;
        this.secret = secret;
    }

    @Override
    public String name() {
        return "webhook-" + Digests.of(url.toString()).substring(0, 12);
    }

    @Override
    public boolean serves(String environment) {
        return true;
    }

    @Override
    public Optional<Duration> patience() {
        return Optional.of(Duration.ofDays(1));
    }

    @Override
    public void deliver(Outbox.Delivery delivery, String json) throws IOException, InterruptedException {
        byte[] body = Json.read(json)
                .put("event", delivery.name())
                .put("environment", delivery.environment())
                .toString()
                .getBytes(UTF_8);
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .header("Choreogate-Event", delivery.name())
                .header("Choreogate-Delivery", String.valueOf(delivery.id()))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        secret.ifPresent(key -> request.header("Choreogate-Signature", "sha256=" + signature(key, body)));
        HttpResponse<InputStream> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        answer.body().close();
        if (answer.statusCode() / 100 != 2) {
            throw new IOException("the webhook answered with the status " + answer.statusCode());
        }
    }

    private static String signature(String key, byte[] body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has HmacSHA256", e);
        }
    }
}
