package org.choreogate.bpel.settings;

import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.Host;

/** Reads the key {@code hosts}. */
final class Hosts {
    private static final List<String> KEYS = List.of("processes", "threads", "conversations");
    private static final int LARGEST = 100_000;

    private Hosts() {}

    static void add(Setting all, List<Host> hosts) throws SettingsException {
        for (Setting host : all.entries()) {
            Map<String, Setting> values = host.fields(KEYS);
            List<String> processes = required(host, values, "processes").texts();
            for (Host other : hosts) {
                for (String process : processes) {
                    if (other.processes().contains(process)) {
                        throw new SettingsException(process + " is already placed on " + other.name(), host.position());
                    }
                }
            }
            hosts.add(new Host(
                    host.key(),
                    processes,
                    number(required(host, values, "threads")),
                    number(required(host, values, "conversations")),
                    host.position()));
        }
    }

    private static Setting required(Setting host, Map<String, Setting> values, String key) throws SettingsException {
        Setting value = values.get(key);
        if (value == null) {
            throw new SettingsException("the host " + host.key() + " needs \"" + key + "\"", host.position());
        }
        return value;
    }

    private static int number(Setting setting) throws SettingsException {
        String text = String.join(" ", setting.texts());
        if (!text.matches("[1-9]\\d{0,5}") || Integer.parseInt(text) > LARGEST) {
            throw new SettingsException(
                    "\"" + setting.key() + "\" must be a whole number from 1 to " + LARGEST, setting.position());
        }
        return Integer.parseInt(text);
    }
}
