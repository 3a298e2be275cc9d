package org.choreogate.gate.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** The tokens of a text that holds nothing else. */
final class Scanner {
    private final Deque<String> tokens = new ArrayDeque<>();

    Scanner(String text, String token) {
        Pattern pattern = Pattern.compile(token);
        assertThat(pattern.matcher(text).replaceAll("")).as("what is no token").isBlank();
        pattern.matcher(text).results().forEach(match -> tokens.add(match.group()));
    }

    boolean isAt(String pattern) {
        return !tokens.isEmpty() && tokens.element().matches(pattern);
    }

    boolean skip(String token) {
        return token.equals(tokens.peek()) && tokens.poll() != null;
    }

    String take(String pattern) {
        assertThat(tokens.peek()).matches(pattern);
        return tokens.remove();
    }

    boolean isOver() {
        return tokens.isEmpty();
    }
}
