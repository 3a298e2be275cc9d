package org.choreogate.integration.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.choreogate.kafka.Cluster;

/** A real Kafka broker on the loopback interface, with one plain port and one that needs TLS and a password. */
final class Broker implements AutoCloseable {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";

    final String plain;
    final String secured;
    /** What a client of the secured port needs, and short waits for a worker that has died. */
    final Path clientSettings;

    private final Path folder;
    private final List<String> options;
    private final Path settings;
    private Jvm jvm;

    Broker(Path folder, List<String> options) throws Exception {
        this.folder = folder;
        this.options = options;
        String controller;
        try (ServerSocket one = free();
                ServerSocket two = free();
                ServerSocket three = free()) {
            plain = "127.0.0.1:" + one.getLocalPort();
            secured = "127.0.0.1:" + two.getLocalPort();
            controller = "127.0.0.1:" + three.getLocalPort();
        }
        Path keys = keys(folder);
        settings = Files.writeString(
                folder.resolve("broker.properties"),
                """
                node.id=1
                process.roles=broker,controller
                controller.quorum.voters=1@%3$s
                controller.listener.names=CONTROLLER
                listeners=PLAINTEXT://%1$s,SASL_SSL://%2$s,CONTROLLER://%3$s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_ssl.plain.sasl.jaas.config=%4$s user_monitor="secret";
                ssl.keystore.type=PKCS12
                ssl.keystore.location=%5$s
                ssl.keystore.password=password
                log.dirs=%6$s
                auto.create.topics.enable=false
                offsets.topic.num.partitions=1
                offsets.topic.replication.factor=1
                transaction.state.log.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.abort.timed.out.transaction.cleanup.interval.ms=1000
                group.initial.rebalance.delay.ms=0
                log.cleaner.backoff.ms=3600000
                log.cleaner.dedupe.buffer.size=2097152
                """
                        .formatted(plain, secured, controller, LOGIN, slashed(keys), slashed(folder.resolve("log"))));
        clientSettings = Files.writeString(
                folder.resolve("client.properties"),
                """
                security.protocol=SASL_SSL
                sasl.mechanism=PLAIN
                sasl.jaas.config=%s username="monitor" password="secret";
                ssl.truststore.type=PKCS12
                ssl.truststore.location=%s
                ssl.truststore.password=password
                session.timeout.ms=8000
                transaction.timeout.ms=8000
                acceptable.recovery.lag=1000000000
                """
                        .formatted(LOGIN, slashed(keys)));
        start();
    }

    static ServerSocket free() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static String slashed(Path path) {
        return path.toString().replace('\\', '/');
    }

    private static Path keys(Path folder) throws IOException, InterruptedException {
        Path keys = folder.resolve("broker.p12");
        String keytool = Jvm.tool("keytool");
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=broker",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "password",
                        "-keystore",
                        keys.toString())
                .start()
                .waitFor();
        return keys;
    }

    public static void main(String[] arguments) throws Exception {
        if (!Files.exists(Path.of(arguments[0]).resolveSibling("log"))) {
            kafka.tools.StorageTool.execute(
                    new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", arguments[0]}, System.out);
        }
        new kafka.server.KafkaRaftServer(kafka.server.KafkaConfig.fromProps(Utils.loadProps(arguments[0])), Time.SYSTEM)
                .startup();
        System.err.println("the broker is up");
        Thread.currentThread().join();
    }

    void start() throws Exception {
        jvm = new Jvm(folder, options, Broker.class, List.of(settings.toString()));
        jvm.says("(the broker is up)");
    }

    /** How many bytes the topic has on disk. */
    long size(String topic) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("log"))) {
            return files.filter(file -> file.toString().endsWith(".log")
                            && file.getParent().getFileName().toString().startsWith(topic))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    Jvm jvm() {
        return jvm;
    }

    Cluster cluster(String topic) throws IOException {
        return Cluster.at(secured).withTopic(topic).withSettings(clientSettings);
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        jvm.close();
    }
}
