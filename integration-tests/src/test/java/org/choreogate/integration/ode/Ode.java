package org.choreogate.integration.ode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** Apache ODE in a JVM of its own, and what its own events say of its instances. */
final class Ode implements AutoCloseable {
    private static final Path HOST = Path.of("../ode-host/target").toAbsolutePath();
    private static final Set<String> WAITING = Set.of("OPickReceive", "OInvoke", "OWait");

    private final Process process;
    private final Path journal;
    private final Path log;

    record Activity(String type, String name, int line) {}

    /** An instance of a process. */
    static final class Instance {
        final String process;
        /** ODE's name for that version of the process. */
        final String version;
        /** The activities that have begun and not ended, by their numbers. */
        private final Map<String, Activity> active = new LinkedHashMap<>();
        /** It is {@code running}, {@code completed}, {@code exited} or the name of the fault that ended it. */
        String state = "running";

        Instance(String process, String version) {
            this.process = process;
            this.version = version;
        }

        /** Each as {@code NAME in PROCESS.bpel:LINE}. */
        List<String> waitsAt() {
            return active.values().stream()
                    .filter(activity -> WAITING.contains(activity.type) && state.equals("running"))
                    .map(activity -> activity.name + " in " + process + ".bpel:" + activity.line)
                    .toList();
        }

        @Override
        public String toString() {
            return process + " " + state + (waitsAt().isEmpty() ? "" : " " + waitsAt());
        }
    }

    /** @param partners gets the requests for the paths that no process serves */
    Ode(Path deployments, URI partners, Path logs) throws IOException {
        journal = logs.resolve("ode-events.log");
        log = logs.resolve("ode.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Dsun.net.http.retryPost=false",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        "-cp",
                        HOST.resolve("classes") + File.pathSeparator + HOST.resolve("lib") + File.separator + "*",
                        "org.choreogate.odehost.OdeHost",
                        Files.createDirectories(deployments).toString(),
                        partners.toString())
                .redirectOutput(journal.toFile())
                .redirectError(log.toFile())
                .start();
    }

    URI address() throws Exception {
        await("ODE listens", () -> !events("listening").isEmpty());
        return URI.create("http://127.0.0.1:" + events("listening").get(0).get(1));
    }

    /** Processes can call no origin but these. */
    void allow(URI origin) throws IOException {
        process.getOutputStream().write((origin + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    void awaitDeployment(String unit) throws Exception {
        await("ODE has deployed " + unit, () -> events("deployed").contains(List.of("deployed", unit)));
    }

    /** The instances of the processes in namespaces that start like this, oldest first. */
    List<Instance> instances(String namespace) throws IOException {
        Map<String, Instance> all = new LinkedHashMap<>();
        for (List<String> event : events("")) {
            Instance instance = all.get(event.get(1));
            if (event.get(0).equals("created") && event.get(2).startsWith(namespace)) {
                all.put(event.get(1), new Instance(event.get(3), event.get(4)));
            } else if (instance != null) {
                switch (event.get(0)) {
                    case "entered" ->
                        instance.active.put(
                                event.get(2), new Activity(event.get(3), event.get(4), Integer.parseInt(event.get(5))));
                    case "left" -> instance.active.remove(event.get(2));
                    case "ended" -> instance.state = event.get(2);
                    default -> {}
                }
            }
        }
        return new ArrayList<>(all.values());
    }

    /** The names of the activities of all instances, in the order in which they began. */
    List<String> activities() throws IOException {
        return events("entered").stream().map(event -> event.get(4)).toList();
    }

    /** The last line may be half written. */
    private List<List<String>> events(String kind) throws IOException {
        String text = Files.readString(journal);
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith(kind) && line.contains("\t"))
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
    }

    /** Fails as soon as the engine is in trouble. The deadline is only there to end a failing test. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(events("trouble")).as("what %s explains", log).isEmpty();
            assertThat(process.isAlive() && tries < 6_000)
                    .as("waiting until %s; see %s", what, journal)
                    .isTrue();
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
