package org.choreogate.bpel.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Position;

/** What {@code choreogate.yaml} says under {@code monitor}. A target is a service, or {@code service/operation}. */
public record MonitorSettings(List<Unobserved> unobserved, List<Deadline> deadlines) {
    static final MonitorSettings NONE = new MonitorSettings(List.of(), List.of());

    private static final List<String> KEYS = List.of("unobserved", "deadlines");

    /** Traffic that does not pass the monitor. */
    public record Unobserved(String target, Position position) {}

    public record Deadline(String target, Duration time, Position position) {}

    MonitorSettings plus(Setting monitor) throws SettingsException {
        List<Unobserved> hidden = new ArrayList<>(unobserved);
        List<Deadline> timed = new ArrayList<>(deadlines);
        for (Setting setting : monitor.entries()) {
            switch (setting.key()) {
                case "unobserved" ->
                    setting.texts().forEach(text -> hidden.add(new Unobserved(text, setting.position())));
                case "deadlines" -> {
                    for (Setting deadline : setting.entries()) {
                        timed.add(new Deadline(deadline.key(), duration(deadline), deadline.position()));
                    }
                }
                default -> throw SettingsException.unknown("key", setting.key(), KEYS, setting.position());
            }
        }
        return new MonitorSettings(List.copyOf(hidden), List.copyOf(timed));
    }

    private static Duration duration(Setting setting) throws SettingsException {
        Map<String, Long> units = Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
        Matcher text = Pattern.compile("([1-9]\\d{0,8}) ?(ms|s|m|h|d)").matcher(String.join(",", setting.texts()));
        if (!text.matches()) {
            throw new SettingsException(
                    "the deadline of " + setting.key() + " must be a time such as 500ms, 30s, 10m, 2h or 3d",
                    setting.position());
        }
        return Duration.ofMillis(Long.parseLong(text.group(1)) * units.getOrDefault(text.group(2), 1L));
    }
}
