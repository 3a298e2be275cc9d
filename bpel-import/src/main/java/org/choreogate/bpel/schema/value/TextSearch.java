package org.choreogate.bpel.schema.value;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.schema.regular.TextPattern;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.jspecify.annotations.Nullable;

/** Tries one shortest text for each state of the product of some patterns. */
final class TextSearch {
    private static final int MAX_STATES = 200_000;

    /** In the order in which they read best. The last ones stand for the rest of Unicode. */
    private static final String CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890"
            + "-_.:/+=@#!$%&'()*,;<>?[\\]^`{|}~\" \u00e9\u00c9\u0416\u4e2d\u0663\u20ac\n";

    private final List<TextPattern> required;
    private final String mentioned;
    private final int longest;
    private final Predicate<String> wanted;

    /**
     * @param required the patterns that every text tried must match
     * @param mentioned more characters to try
     */
    TextSearch(List<TextPattern> required, String mentioned, int longest, Predicate<String> wanted) {
        this.required = required;
        this.mentioned = mentioned;
        this.longest = longest;
        this.wanted = wanted;
    }

    /** @param counted the length so far, up to the shortest that is wanted */
    private record Key(List<TextPattern.State> states, int counted) {}

    private static final class Path {
        final Key key;
        final @Nullable Path before;
        final int character;
        final int length;

        Path(Key key, @Nullable Path before, int character) {
            this.key = key;
            this.before = before;
            this.character = character;
            this.length = before == null ? 0 : before.length + 1;
        }

        String text() {
            StringBuilder text = new StringBuilder();
            for (Path path = this; path.before != null; path = path.before) {
                text.appendCodePoint(path.character);
            }
            return text.reverse().toString();
        }
    }

    /** @param watched the patterns whose states tell texts apart, whether they match or not */
    Optional<String> find(List<TextPattern> watched, int shortest) {
        List<TextPattern> patterns =
                Stream.concat(required.stream(), watched.stream()).distinct().toList();
        int[] alphabet = alphabet(patterns);
        Key start = new Key(patterns.stream().map(TextPattern::start).toList(), 0);
        Set<Key> seen = new HashSet<>(Set.of(start));
        Deque<Path> open = new ArrayDeque<>(List.of(new Path(start, null, 0)));
        while (!open.isEmpty()) {
            Path path = open.remove();
            if (path.length >= shortest && requiredOf(path.key).allMatch(TextPattern.State::accepts)) {
                Optional<String> found = variants(path.text()).filter(wanted).findFirst();
                if (found.isPresent()) {
                    return found;
                }
            }
            for (int index = 0; index < alphabet.length && path.length < longest; index++) {
                int character = alphabet[index];
                Key key = new Key(
                        path.key.states.stream()
                                .map(state -> state.after(character))
                                .toList(),
                        Math.min(path.length + 1, shortest));
                if (requiredOf(key).noneMatch(TextPattern.State::isStuck) && seen.add(key)) {
                    open.add(new Path(key, path, character));
                }
            }
            if (seen.size() > MAX_STATES) {
                throw new TooComplexException("their patterns have too many states");
            }
        }
        return Optional.empty();
    }

    /** Bounds tell digits apart that patterns do not, so a text is also tried with its digits at either extreme. */
    private static Stream<String> variants(String text) {
        return text.contains("1") ? Stream.of(text, text.replace('1', '9'), text.replace('1', '0')) : Stream.of(text);
    }

    private Stream<TextPattern.State> requiredOf(Key key) {
        return key.states.stream().limit(required.stream().distinct().count());
    }

    /** One character of each kind that the patterns tell apart. */
    private int[] alphabet(List<TextPattern> patterns) {
        List<IntPredicate> classes =
                patterns.stream().flatMap(pattern -> pattern.classes().stream()).toList();
        Set<BitSet> kinds = new HashSet<>();
        IntStream nearby = mentioned
                .codePoints()
                .filter(character -> character > 0xA1 && character < 0xD7FF)
                .flatMap(character -> IntStream.of(character, character - 1, character + 1));
        return IntStream.concat(CHARACTERS.codePoints(), nearby)
                .distinct()
                .filter(character -> {
                    BitSet kind = new BitSet();
                    for (int index = 0; index < classes.size(); index++) {
                        kind.set(index, classes.get(index).test(character));
                    }
                    return kinds.add(kind);
                })
                .toArray();
    }
}
