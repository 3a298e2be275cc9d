package org.choreogate.integration.ode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.choreogate.cli.Packer;
import org.choreogate.integration.Checks;
import org.choreogate.integration.gateway.Api;
import org.choreogate.integration.simulation.Command;
import org.choreogate.integration.simulation.Office;

/**
 * A copy of a sample, in an environment of its own. Its namespace and its paths have that environment's name in them, so
 * that one engine can run all copies.
 */
final class Staged {
    private static final Pattern SERVICE =
            Pattern.compile("(?s)<service name=\"(\\w+)\">.*?location=\"http://localhost:8080([^\"]*)\"");

    private final Site site;
    private final String name;
    private final Path folder;
    private int version;

    /** Its {@code *.endpoint} file sends what ODE calls to the gateway, as the manual says. */
    Staged(Site site, String sample, String name) throws IOException {
        this.site = site;
        this.name = name;
        folder = Checks.copy(Checks.SAMPLES.resolve(sample), site.folder.resolve(name));
        for (Path file : Checks.files(folder, "")) {
            Files.writeString(
                    file,
                    Files.readString(file)
                            .replaceAll("urn:samples:\\w+", namespace())
                            .replaceAll(":8080/(ode/processes|hotel)/", ":8080" + path("")));
        }
        String addresses = SERVICE.matcher(
                        Files.readString(Checks.files(folder, ".wsdl").get(0)))
                .results()
                .map(service -> "ns.%s.ode.address=%s/services/%s%s\n"
                        .formatted(service.group(1), site.gateway.address(), name, service.group(2)))
                .collect(Collectors.joining());
        with("gateway.endpoint", "alias.ns=" + namespace() + "\n" + addresses);
    }

    private String namespace() {
        return "urn:" + name + ":sample";
    }

    private String path(String service) {
        return "/" + name + "/" + service;
    }

    /** ODE otherwise calls its own processes directly. */
    Staged withoutDirectCalls() throws IOException {
        return edited("deploy.xml", "<invoke ", "<invoke usePeer2Peer=\"false\" ");
    }

    /** @param deadlines the entries of a YAML mapping, with commas between them */
    Staged withDeadlines(String deadlines) throws IOException {
        return with("choreogate.yaml", "monitor:\n  deadlines: {" + deadlines + "}\n");
    }

    Staged withoutProcess(String process) throws IOException {
        Files.delete(folder.resolve(process + ".bpel"));
        String descriptor = Files.readString(folder.resolve("deploy.xml"));
        return with("deploy.xml", descriptor.replaceAll("(?s)<process name=\"tns:" + process + "\">.*?</process>", ""));
    }

    Staged edited(String file, String old, String replacement) throws IOException {
        Checks.edit(folder.resolve(file), old, replacement);
        return this;
    }

    Staged with(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
        return this;
    }

    Staged admit() throws Exception {
        return admit("pass");
    }

    Staged admit(String verdict) throws Exception {
        assertThat(deploy("").is(201).json().path("verdict").asText()).isEqualTo(verdict);
        site.ode.awaitDeployment(name + "-" + ++version);
        return this;
    }

    /** Returns the one error for which the gateway first refused it. */
    JsonNode force() throws Exception {
        List<JsonNode> errors = deploy("")
                .is(409)
                .json()
                .path("findings")
                .valueStream()
                .filter(finding -> finding.path("severity").asText().equals("error"))
                .toList();
        assertThat(errors).hasSize(1);
        assertThat(site.folder.resolve("processes").resolve(name + "-1")).doesNotExist();
        deploy("?override=test").is(201);
        site.ode.awaitDeployment(name + "-" + ++version);
        return errors.get(0);
    }

    private Api.Answer deploy(String query) throws IOException {
        return site.gateway.deploy(name, name + query, Packer.pack(folder));
    }

    /** Calls a service through the gateway. The content may use the prefix {@code m}. */
    Api.Answer call(String service, String element, String content) {
        String body = "<m:%s xmlns:m='%s'>%s</m:%1$s>".formatted(element, namespace(), content);
        return site.gateway
                .with("")
                .send(
                        "POST",
                        "/services/" + name + path(service),
                        Soap.envelope(body).getBytes(UTF_8),
                        "Content-Type",
                        "text/xml");
    }

    CompletableFuture<Api.Answer> callAside(String service, String element, String content) {
        return CompletableFuture.supplyAsync(() -> call(service, element, content), work -> new Thread(work).start());
    }

    /**
     * Plays the generated tests of its files as they are now against the gateway, with all open partners.
     *
     * @param service the only one that they call, or nothing if there are several
     */
    Command simulate(String service, String timeout) throws Exception {
        int port = Office.freePort();
        URI player = URI.create("http://127.0.0.1:" + port);
        site.partners.leaveTo(player, name);
        site.ode.allow(player);
        String url = site.gateway.address() + "/services/" + name + path(service);
        return Command.run(
                "simulate", folder, "--against", url, "--port", port, "--timeout", timeout, "--format", "json");
    }

    /** The text of one element in each request that an open partner has been sent, once there are so many. */
    List<String> awaitAtPartner(int requests, String service, String element) throws Exception {
        site.ode.await(
                service + " has " + requests + " requests",
                () -> site.partners.received(path(service), element).size() >= requests);
        return site.partners.received(path(service), element);
    }

    List<Ode.Instance> instances() throws IOException {
        return site.ode.instances(namespace());
    }

    /** Waits until ODE's instances stand exactly like this, in any order. */
    void awaitInstances(String... expected) throws Exception {
        List<String> sorted = List.of(expected).stream().sorted().toList();
        site.ode.await("the instances are " + sorted, () -> instances().stream()
                .map(Ode.Instance::toString)
                .sorted()
                .toList()
                .equals(sorted));
    }

    /** Waits until ODE has completed so many instances and the monitor awaits nothing, and finds all well. */
    void assertCompletesUnremarked(int instances) throws Exception {
        site.ode.await(
                instances + " instances have ended",
                () -> instances().stream()
                                .filter(instance -> !instance.state.equals("running"))
                                .count()
                        >= instances);
        assertThat(instances()).hasSize(instances).allMatch(instance -> instance.state.equals("completed"));
        site.ode.await("no conversation is open", () -> count("conversations_open") == 0);
        assertThat(count("findings_total")).as(() -> violations().toString()).isZero();
        assertThat(count("internal_errors_total")).isZero();
    }

    /** Waits for the first, and returns all that there are by then. */
    List<JsonNode> awaitViolations() throws Exception {
        site.ode.await("the monitor has reported", () -> !violations().isEmpty());
        return violations();
    }

    private List<JsonNode> violations() {
        return site.gateway
                .get("/api/environments/" + name + "/violations")
                .is(200)
                .json()
                .valueStream()
                .toList();
    }

    /** The sum of one of the monitor's meters. */
    long count(String meter) {
        List<String> lines = site.gateway
                .get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("choreogate_" + meter + "{environment=\"" + name + "\""))
                .toList();
        assertThat(lines).as(meter).isNotEmpty();
        return lines.stream()
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
