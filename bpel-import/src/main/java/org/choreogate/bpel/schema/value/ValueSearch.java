package org.choreogate.bpel.schema.value;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.schema.regular.TextPattern;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.Facet.Kind;
import org.choreogate.bpel.schema.value.SimpleType.Variety;

/**
 * Looks for a text that one simple type accepts and another rejects. Candidates come from the edges of both types'
 * facets and from the product of their patterns, and each is then judged by the types themselves. Padding, plus signs
 * and leading zeros are not tried unless a pattern asks for them: no sender is expected to write them.
 */
public final class ValueSearch {
    /** Longer values are not tried, so greater length limits count as none. */
    private static final int LONGEST = 100_000;

    private static final TextPattern PLAIN_NUMBER =
            TextPattern.anyOf(List.of("0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\\.[0-9]*[1-9]|[1-9]\\.0"));

    /** The receiver's type and all its members. */
    private final List<SimpleType> receivers;

    private ValueSearch(List<SimpleType> receivers) {
        this.receivers = receivers;
    }

    /** @throws TooComplexException if the patterns have too many states together */
    public static Optional<String> onlyIn(SimpleType sent, SimpleType expected) {
        if (plainlyIncludes(expected, sent)) {
            return Optional.empty();
        }
        return new ValueSearch(expected.withMembers())
                .find(sent, text -> sent.accepts(text) && !expected.accepts(text));
    }

    /** A short value of the type, or a question mark if none is found. */
    public static String example(SimpleType type) {
        return example(type, text -> true).orElse("?");
    }

    /** A short value of the type that is also wanted. */
    public static Optional<String> example(SimpleType type, Predicate<String> wanted) {
        return new ValueSearch(List.of()).find(type, text -> type.accepts(text) && wanted.test(text));
    }

    private static boolean plainlyIncludes(SimpleType expected, SimpleType sent) {
        if (expected.variety() == Variety.ATOMIC
                && expected.facets().isEmpty()
                && expected.primitive().form().isEmpty()) {
            return true;
        }
        return expected.variety() == sent.variety()
                && expected.primitive() == sent.primitive()
                && expected.whiteSpace() == sent.whiteSpace()
                && expected.members().equals(sent.members())
                && sent.facets().containsAll(expected.facets());
    }

    private Optional<String> find(SimpleType type, Predicate<String> wanted) {
        Optional<List<String>> listed = type.enumeration();
        if (listed.isPresent()) {
            return listed.get().stream().filter(wanted).findFirst();
        }
        return switch (type.variety()) {
            case ATOMIC -> type.primitive() == Primitive.UNKNOWN ? Optional.empty() : findAtom(type, wanted);
            case UNION -> first(type.members().stream(), member -> find(member, wanted));
            case LIST ->
                first(Stream.concat(Stream.of(1, 0, 2), lengths(type)).distinct(), length -> find(
                                type.members().get(0), item -> wanted.test(list(item, length)))
                        .map(item -> list(item, length)));
        };
    }

    private Optional<String> findAtom(SimpleType type, Predicate<String> wanted) {
        Primitive primitive = type.primitive();
        return Stream.of(
                        primitive.typicalValues.stream(),
                        Edges.of(primitive, facets(type).toList()),
                        lengths(type).map(primitive::valueOfLength))
                .flatMap(Function.identity())
                .filter(wanted)
                .findFirst()
                .or(() -> findByPatterns(type, wanted));
    }

    private Optional<String> findByPatterns(SimpleType type, Predicate<String> wanted) {
        List<Facet> own = type.facets(Kind.PATTERN).toList();
        List<TextPattern> required = new ArrayList<>();
        type.primitive().form().ifPresent(required::add);
        own.forEach(facet -> required.add(facet.pattern()));
        if (type.primitive().isNumber() && own.stream().allMatch(BuiltInTypes.INTEGER_FORM::equals)) {
            required.add(PLAIN_NUMBER);
        }
        List<TextPattern> watched = new ArrayList<>();
        for (SimpleType receiver : receivers) {
            receiver.primitive().form().ifPresent(watched::add);
            Stream.concat(receiver.facets(Kind.PATTERN), receiver.facets(Kind.ENUMERATION))
                    .filter(facet -> !own.contains(facet))
                    .forEach(facet -> watched.add(facet.pattern()));
        }
        String mentioned = facets(type).flatMap(facet -> facet.values.stream()).collect(Collectors.joining());
        int shortest = limits(type.facets().stream().filter(facet -> facet.kind != Kind.MAX_LENGTH))
                .max()
                .orElse(0);
        int longest = limits(type.facets().stream().filter(facet -> facet.kind != Kind.MIN_LENGTH))
                .min()
                .orElse(LONGEST);
        TextSearch search = new TextSearch(required, mentioned, longest, wanted);
        return search.find(watched, shortest)
                .or(() -> first(
                        limits(receivers.stream().flatMap(receiver -> receiver.facets().stream()))
                                .filter(limit -> limit < longest)
                                .boxed(),
                        limit -> search.find(List.of(), Math.max(shortest, limit + 1))));
    }

    private Stream<Facet> facets(SimpleType type) {
        return Stream.concat(receivers.stream(), Stream.of(type)).flatMap(each -> each.facets().stream());
    }

    private Stream<Integer> lengths(SimpleType type) {
        return limits(facets(type))
                .flatMap(limit -> IntStream.of(limit - 1, limit, limit + 1))
                .filter(length -> length >= 0)
                .sorted()
                .boxed();
    }

    private static IntStream limits(Stream<Facet> facets) {
        return facets.filter(facet -> facet.kind.isLength() && facet.count() < LONGEST)
                .mapToInt(facet -> (int) facet.count());
    }

    private static String list(String item, int length) {
        return String.join(" ", Collections.nCopies(length, item));
    }

    private static <T> Optional<String> first(Stream<T> options, Function<T, Optional<String>> attempt) {
        return options.map(attempt).flatMap(Optional::stream).findFirst();
    }
}
