package org.choreogate.routes.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.routes.admission.Names;

/** A setting that environments may have each for themselves, or all alike. */
public record PerEnvironment(Map<String, String> values) {
    public static final PerEnvironment NONE = new PerEnvironment(Map.of());

    private static final String ALL = "";
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(?:(" + Names.PATTERN + ")=)?(.*)");

    /**
     * @param assignments each {@code ENV=VALUE}, or a value for all others in which {@code {env}} stands for the name
     * @throws IllegalArgumentException if there are two for one environment
     */
    public static PerEnvironment parse(List<String> assignments) {
        Map<String, String> values = new TreeMap<>();
        for (String assignment : assignments) {
            Matcher parts = ASSIGNMENT.matcher(assignment);
            String environment = parts.matches() && parts.group(1) != null ? parts.group(1) : ALL;
            if (parts.group(2).isBlank() || values.put(environment, parts.group(2)) != null) {
                throw new IllegalArgumentException(
                        "give exactly one value for " + (environment.equals(ALL) ? "all environments" : environment));
            }
        }
        return new PerEnvironment(values);
    }

    public Optional<String> of(String environment) {
        return Optional.ofNullable(values.getOrDefault(environment, values.get(ALL)))
                .map(value -> value.replace("{env}", environment));
    }

    /** Every value, as some environment would get it. */
    public List<String> examples() {
        return values.keySet().stream()
                .flatMap(name -> of(name.equals(ALL) ? "example" : name).stream())
                .toList();
    }
}
