package org.choreogate.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.choreogate.kafka.Cluster;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where publishers and workers meet. */
final class KafkaOptions {
    @Option(
            names = "--kafka",
            paramLabel = "BROKERS",
            description = "HOST:PORT,... of the Kafka through which proxies pass events to 'choreogate monitor'.")
    @Nullable
    String brokers;

    @Option(
            names = "--kafka-topic",
            paramLabel = "NAME",
            description = "What the names of the topics begin with. The default is choreogate.")
    @Nullable
    String topic;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "Kafka's own client settings, such as TLS and SASL, as a properties file.")
    @Nullable
    Path settings;

    Optional<Cluster> cluster() throws IOException {
        if (brokers == null) {
            if (topic != null || settings != null) {
                throw new IllegalArgumentException("--kafka-topic and --kafka-config need --kafka");
            }
            return Optional.empty();
        }
        Cluster cluster = Cluster.at(brokers).withTopic(topic == null ? Cluster.DEFAULT_TOPIC : topic);
        return Optional.of(settings == null ? cluster : cluster.withSettings(settings));
    }
}
