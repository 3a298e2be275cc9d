package org.choreogate.gate.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Spelling;

/**
 * The explanations of all rules, from {@code rules.txt}. There a blank line parts the rules, and each has the lines
 * {@code = id: summary}, its meaning, {@code > example} (one or more) and {@code ! mend}.
 */
public final class RuleTexts {
    private static final Pattern STATIC_NUMBER = Pattern.compile("(?i)(?:sa)?-?0*([0-9]{1,2})");
    private static final List<RuleText> ALL = read();

    private RuleTexts() {}

    public static List<RuleText> all() {
        return ALL;
    }

    private static List<RuleText> read() {
        try (InputStream in = Objects.requireNonNull(RuleTexts.class.getResourceAsStream("rules.txt"))) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\\R\\R"))
                    .map(entry -> parse(entry.lines().toList()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The rule of a name in any letter case. A static rule may go without its zeros, as in {@code SA23}. */
    public static Optional<RuleText> named(String name) {
        Matcher number = STATIC_NUMBER.matcher(name);
        String id = number.matches() ? "SA" + "0".repeat(5 - number.group(1).length()) + number.group(1) : name;
        return all().stream().filter(text -> text.id().equalsIgnoreCase(id)).findFirst();
    }

    /** The rule whose name holds the given one or, failing that, is spelled most like it. */
    public static String nearest(String name) {
        List<String> holding = Rules.ids().stream()
                .filter(id -> id.contains(name.toLowerCase(Locale.ROOT)))
                .toList();
        return Spelling.nearest(name, holding.isEmpty() ? Rules.ids() : holding).orElseThrow();
    }

    private static RuleText parse(List<String> lines) {
        String[] heading = lines.get(0).substring(2).split(": ", 2);
        List<String> marked =
                lines.stream().skip(2).map(line -> line.substring(2)).toList();
        return new RuleText(
                heading[0],
                heading[1],
                lines.get(1),
                marked.subList(0, marked.size() - 1),
                marked.get(marked.size() - 1));
    }
}
