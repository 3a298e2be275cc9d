package org.choreogate.kafka;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * Where publishers and workers meet. Start from {@link #at}.
 *
 * @param brokers {@code host:port}, or several with commas between
 * @param topic what the names of its topics and groups begin with
 * @param settings Kafka's own client settings, such as those for TLS and SASL
 */
public record Cluster(String brokers, String topic, Map<String, String> settings) {
    public static final String DEFAULT_TOPIC = "choreogate";

    /** @throws IllegalArgumentException with a message for the user */
    public Cluster {
        settings = Map.copyOf(settings);
        for (String broker : brokers.split(",", -1)) {
            if (!broker.strip().matches("\\S+:\\d{1,5}")
                    || Integer.parseInt(broker.strip().replaceAll(".*:", "")) > 0xFFFF) {
                throw new IllegalArgumentException("'" + broker + "' is not a broker's HOST:PORT");
            }
        }
        if (!topic.matches("[A-Za-z0-9._-]{1,200}")) {
            throw new IllegalArgumentException(
                    "'" + topic + "' cannot name a topic; use up to 200 letters, digits, '.', '_' and '-'");
        }
    }

    public static Cluster at(String brokers) {
        return new Cluster(brokers, DEFAULT_TOPIC, Map.of());
    }

    public Cluster withTopic(String name) {
        return new Cluster(brokers, name, settings);
    }

    /**
     * @param file a properties file in UTF-8, as Kafka's own tools take
     * @throws IOException with a message for the user
     */
    public Cluster withSettings(Path file) throws IOException {
        Properties properties = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            in.mark(1);
            if (in.read() != '\uFEFF') {
                in.reset();
            }
            properties.load(in);
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException(file + ": cannot be read as a properties file in UTF-8", e);
        }
        Map<String, String> all = new HashMap<>(settings);
        properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
        return new Cluster(brokers, topic, all);
    }

    public String events() {
        return topic + "-events";
    }

    public String findings() {
        return topic + "-findings";
    }

    String shuffle() {
        return topic + "-shuffle";
    }

    /** The user's settings may change the defaults, but not what the results depend on. */
    Map<String, Object> client(Map<String, ?> defaults, Map<String, ?> required) {
        Map<String, Object> all = new HashMap<>(defaults);
        all.put("enable.metrics.push", "false");
        all.putAll(settings);
        all.putAll(required);
        all.put("bootstrap.servers", brokers);
        return all;
    }

    /** Leaves out the settings, which may hold passwords. */
    @Override
    public String toString() {
        return topic + " at " + brokers;
    }
}
