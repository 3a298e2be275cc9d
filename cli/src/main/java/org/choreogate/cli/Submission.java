package org.choreogate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.choreogate.gate.Gate;
import org.choreogate.gate.report.JsonReport;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Stats;
import org.choreogate.gate.result.Verdict;
import org.choreogate.routes.admission.Names;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.http.Reply;
import org.choreogate.routes.proxy.Addresses;
import org.choreogate.routes.store.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code deploy} and {@code can-deploy} mix in: one change, the gateway to send it to, and the exit status. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Submission {
    static final String EXIT_STATUSES = "Exit status: 0 admitted, 1 blocked, 2 unusable input or token,"
            + " 3 inconclusive or no answer from the gateway.";

    enum Format {
        TEXT,
        JSON
    }

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Parameters(
            paramLabel = "PATH",
            description = "A folder or an archive. Each is a deployment, and is named after it.")
    List<String> paths = new ArrayList<>();

    @Option(
            names = {"--env", "--environment"},
            required = true,
            paramLabel = "ENV",
            description = "The environment.")
    String environment;

    @Option(names = "--name", paramLabel = "NAME", description = "Another name for the one deployment.")
    @Nullable
    String name;

    @Option(names = "--retire", paramLabel = "NAME", description = "Take a live deployment away.")
    List<String> retired = new ArrayList<>();

    @Option(names = "--rollback", paramLabel = "NAME:VERSION", description = "Make an earlier version live again.")
    List<String> rollbacks = new ArrayList<>();

    @Option(
            names = {"--url", "--gateway"},
            paramLabel = "URL",
            defaultValue = "${env:CHOREOGATE_URL}",
            description = "The gateway. The default is CHOREOGATE_URL.")
    @Nullable
    String url;

    @Option(names = "--token-file", paramLabel = "FILE", description = "Holds the token, unless CHOREOGATE_TOKEN does.")
    @Nullable
    Path tokenFile;

    @Option(names = "--allow-http", description = "Send the token to another machine without TLS.")
    boolean allowHttp;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = LimitOptions.Time.class,
            description = "How long to wait for the answer. The default is 15m.")
    Duration timeout = Duration.ofMinutes(15);

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    Format format = Format.TEXT;

    /** @param admitted the HTTP status that means so */
    int send(String query, int admitted) throws InterruptedException {
        HttpRequest request;
        try {
            request = request(query);
        } catch (FileSystemException e) {
            String why = e instanceof NoSuchFileException ? "no such file or folder" : "cannot be read";
            return fail(Verdict.ERROR, e.getFile() + ": " + why);
        } catch (IOException | UncheckedIOException | IllegalArgumentException | Refusal e) {
            return fail(Verdict.ERROR, String.valueOf(e.getMessage()));
        }
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            return report(
                    client.sendAsync(request, HttpResponse.BodyHandlers.ofString(UTF_8))
                            .get(timeout.toMillis(), TimeUnit.MILLISECONDS),
                    admitted);
        } catch (TimeoutException e) {
            return fail(Verdict.INCONCLUSIVE, "the gateway at " + url + " did not answer in time; it may still decide");
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            String why = Objects.requireNonNullElse(cause.getMessage(), "it cannot be reached");
            return fail(Verdict.INCONCLUSIVE, "no answer from the gateway at " + url + ": " + why);
        }
    }

    private HttpRequest request(String query) throws IOException {
        if (paths.isEmpty() && retired.isEmpty() && rollbacks.isEmpty()) {
            throw new IllegalArgumentException("give a PATH, --retire or --rollback");
        }
        if (name != null && paths.size() != 1) {
            throw new IllegalArgumentException("--name goes with exactly one PATH");
        }
        URI releases = URI.create(
                gateway() + "/api/environments/" + Names.checked("an environment", environment) + "/releases" + query);
        ReleaseForm form = new ReleaseForm();
        for (String path : paths) {
            if (path.isEmpty()) {
                throw new IllegalArgumentException("a path is empty");
            }
            String own = Names.ofFile(
                    String.valueOf(Path.of(path).toAbsolutePath().normalize().getFileName()));
            form.archive(Names.checked("a deployment", name == null ? own : name), Path.of(path));
        }
        retired.forEach(deployment -> form.field("retire", deployment));
        rollbacks.forEach(version -> form.field("rollback", version));
        return form.post(HttpRequest.newBuilder(releases))
                .header("Authorization", "Bearer " + token())
                .header("Accept", format == Format.JSON ? "application/json" : "text/plain")
                .build();
    }

    private URI gateway() {
        if (url == null) {
            throw new IllegalArgumentException("name the gateway with --url or CHOREOGATE_URL");
        }
        URI gateway = Addresses.base(url);
        if (!allowHttp && !keepsTokensPrivate(gateway)) {
            throw new IllegalArgumentException(
                    "the token would cross the network unencrypted; use https or --allow-http");
        }
        return gateway;
    }

    static boolean keepsTokensPrivate(URI gateway) {
        return gateway.getScheme().equals("https")
                || String.valueOf(gateway.getHost()).matches("localhost|127(\\.\\d+){3}|\\[::1]");
    }

    private String token() throws IOException {
        String token = tokenFile == null ? System.getenv("CHOREOGATE_TOKEN") : Files.readString(tokenFile);
        token = token == null ? "" : token.replace("\uFEFF", "").strip();
        if (!token.matches("\\p{Graph}+")) {
            throw new IllegalArgumentException("give a token with --token-file or CHOREOGATE_TOKEN");
        }
        return token;
    }

    /** Only a gateway's own verdict counts, so the page of a wrong server is never taken for a pass. */
    private int report(HttpResponse<String> answer, int admitted) {
        int status = answer.statusCode();
        Optional<String> verdict = answer.headers().firstValue(Reply.VERDICT);
        if (verdict.isEmpty()) {
            return fail(
                    Verdict.INCONCLUSIVE, url + " answered with the status " + status + ", and not as a gateway does");
        }
        if (status == admitted || status == 409) {
            command.commandLine().getOut().print(answer.body());
            Verdict refused = verdict.get().equals(Verdict.BLOCK.label()) ? Verdict.BLOCK : Verdict.INCONCLUSIVE;
            return status == admitted ? 0 : refused.exitStatus();
        }
        String reason = format == Format.JSON
                ? Json.read(answer.body()).path("error").asText()
                : answer.body().strip();
        return fail(status / 100 == 4 ? Verdict.ERROR : Verdict.INCONCLUSIVE, reason);
    }

    private int fail(Verdict verdict, String reason) {
        if (format == Format.JSON) {
            String input = Gate.name(paths);
            Result result = verdict == Verdict.ERROR
                    ? Result.unusable(input, reason)
                    : Result.ofDeployment(input, List.of(), List.of(reason), List.of(), Stats.NONE);
            command.commandLine().getOut().print(JsonReport.of(result));
        }
        Main.complain(command.commandLine().getErr(), reason);
        return verdict.exitStatus();
    }
}
