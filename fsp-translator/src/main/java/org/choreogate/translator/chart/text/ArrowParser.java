package org.choreogate.translator.chart.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.translator.chart.Element;
import org.choreogate.translator.chart.Message;
import org.jspecify.annotations.Nullable;

/** Reads the participants and messages of one sequence diagram. */
final class ArrowParser {
    private static final String END = "(" + Line.NAME + ")(?:\\s++as\\s++(" + Line.NAME + "))?+";
    private static final String STYLE = "(?:\\[[^\\]]*+\\])?+";
    private static final Pattern ARROW = Line.pattern("(?:&\\s*+)?+(?:\\{\\w++\\}\\s*+)?+" + END
            + "\\s*+([ox](?=[-<\\\\/]))?+(<<?+|\\\\\\\\?+|//?+)?+(-++" + STYLE + "-*+)(>>?+|\\\\\\\\?+|//?+)?+"
            + "([ox](?=\\s))?+\\s*+(?:\\(\\d++\\)\\s*+)?+" + END + "\\s*+([-+*!]*+)\\s*+(?:#\\w++\\s*+)?+(?::(.*))?+");
    private static final Pattern DECLARATION =
            Line.pattern("(?:participant|actor|boundary|control|entity|database|collections|queue)\\s++(" + Line.NAME
                    + ")\\s*+(<<[^>]*+>>)?+\\s*+(?:as\\s++(" + Line.NAME
                    + "))?+((?:\\s*+(?:<<|#|order |\\[\\[|\\$).*)?+)");
    private static final Pattern MARKUP = Pattern.compile("</?+[a-zA-Z][^<>]*+>|\\*\\*|\"\"");

    private final Map<String, String> aliases = new HashMap<>();
    private final Set<String> open = new LinkedHashSet<>();
    /** The requests that keep a lifeline active, the latest first. */
    private final Deque<Message> active = new ArrayDeque<>();

    private Optional<Message> lastRequest = Optional.empty();
    private boolean activatesAlways;

    static boolean isArrow(Line line) {
        return line.match(ARROW)
                .filter(arrow -> arrow.group(4) != null || arrow.group(6) != null)
                .isPresent();
    }

    Set<String> open() {
        return Set.copyOf(open);
    }

    /** The name that a participant is shown with. */
    String party(String written, Line line) {
        String name = line.name(written);
        return aliases.getOrDefault(name, name);
    }

    /** Takes note of a line that declares or activates a participant, and tells whether it is one. */
    boolean declares(Line line) {
        Optional<Matcher> declaration = line.match(DECLARATION);
        if (declaration.isPresent()) {
            String party = declare(declaration.get().group(1), declaration.get().group(3), line);
            if (line.text().replace(" ", "").toLowerCase(Locale.ROOT).contains("<<open>>")) {
                open.add(party);
            }
            return true;
        }
        switch (line.keyword()) {
            case "activate" -> lastRequest.ifPresent(active::push);
            case "deactivate" -> active.poll();
            case "autoactivate" -> activatesAlways = !line.rest().equalsIgnoreCase("off");
            default -> {
                return false;
            }
        }
        return true;
    }

    private String declare(String first, @Nullable String second, Line line) {
        if (second == null) {
            return party(first, line);
        }
        boolean isSecondShown = second.startsWith("\"") && !first.startsWith("\"");
        String shown = line.name(MARKUP.matcher(isSecondShown ? second : first).replaceAll(""));
        String alias = line.name(isSecondShown ? first : second);
        if (shown.isEmpty() || (aliases.containsValue(shown) && !shown.equals(aliases.get(alias)))) {
            throw line.error("each participant needs a name of its own, whatever its alias");
        }
        aliases.put(alias, shown);
        return shown;
    }

    /** Reads a line for which {@link #isArrow} holds. */
    Element.Arrow arrow(Line line) {
        Matcher arrow = line.match(ARROW).orElseThrow();
        boolean leftwards = arrow.group(4) != null;
        String marks = arrow.group(10);
        if ((leftwards && arrow.group(6) != null)
                || "x".equalsIgnoreCase(arrow.group(3))
                || "x".equalsIgnoreCase(arrow.group(7))
                || marks.contains("*")
                || marks.contains("!")) {
            throw line.unsupported(
                    "a chart, where a message goes one way, arrives, and leaves the lifelines as they are");
        }
        String left = declare(arrow.group(1), arrow.group(2), line);
        String right = declare(arrow.group(8), arrow.group(9), line);
        boolean isReply = arrow.group(5).replaceAll("\\[.*\\]", "").length() > 1;
        Element.Arrow read = message(
                leftwards ? right : left,
                leftwards ? left : right,
                Objects.requireNonNullElse(arrow.group(11), ""),
                isReply,
                line);
        if (marks.contains("-") || (activatesAlways && isReply)) {
            active.poll();
        }
        if (!isReply) {
            lastRequest = Optional.of(read.message());
            if (marks.contains("+") || activatesAlways) {
                active.push(read.message());
            }
        }
        return read;
    }

    /** Reads {@code return}, which answers the request that last activated a lifeline. */
    Element.Arrow answer(Line line) {
        Message request = Optional.ofNullable(active.poll())
                .or(() -> lastRequest)
                .orElseThrow(() -> line.error("there is no request to return from"));
        return message(request.to(), request.from(), line.rest().isEmpty() ? request.name() : line.rest(), true, line);
    }

    /** Arguments are no part of a message's name. A reply without a name has that of the request before it. */
    private Element.Arrow message(String from, String to, String label, boolean isReply, Line line) {
        String name = line.name(MARKUP.matcher(label).replaceAll("")).replaceFirst("(?<=\\S) ?\\(.*\\)$", "");
        if (name.isEmpty()) {
            name = Stream.concat(lastRequest.stream(), active.stream())
                    .filter(request ->
                            isReply && request.from().equals(to) && request.to().equals(from))
                    .findFirst()
                    .orElseThrow(() -> line.error("the message has no name"))
                    .name();
        }
        return new Element.Arrow(new Message(from, to, name, isReply), line.position());
    }
}
