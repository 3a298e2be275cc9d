package org.choreogate.gate.simulation.soap;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.schema.value.Primitive;
import org.choreogate.bpel.schema.value.SimpleType;
import org.choreogate.bpel.schema.value.ValueSearch;

/** Finds values of simple types. */
final class Texts {
    private static final int NEIGHBOURS = 1_000;
    private static final int MUTANTS = 3_000;
    private static final List<String> ALPHABETS =
            List.of("0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

    private final Map<SimpleType, Optional<String>> examples = new HashMap<>();

    /**
     * A value that reads well. Those of one name differ where the type allows, as IDs and unique constraints need.
     *
     * @param occurrence counts the nodes of this name in one message, from 1
     * @throws TooComplexException if none is found
     */
    String plain(SimpleType type, String name, int occurrence) {
        String hint =
                type.primitive().isNumber() ? Integer.toString(occurrence) : name + (occurrence == 1 ? "" : occurrence);
        boolean isFree = type.primitive().isNumber()
                || List.of(Primitive.STRING, Primitive.ANY_URI, Primitive.UNKNOWN)
                        .contains(type.primitive());
        return isFree && type.accepts(hint)
                ? hint
                : example(type).orElseThrow(() -> new TooComplexException("no value of " + name + " was found"));
    }

    private Optional<String> example(SimpleType type) {
        return examples.computeIfAbsent(type, key -> ValueSearch.example(key, text -> !text.isEmpty())
                .or(() -> ValueSearch.example(key, text -> true)));
    }

    /** The first hint that all types accept and that is wanted, or else another such value. */
    Optional<String> find(List<SimpleType> types, List<String> hints, Predicate<String> wanted, long seed) {
        Predicate<String> fits = text -> wanted.test(text) && types.stream().allMatch(type -> type.accepts(text));
        Optional<String> found = hints.stream().filter(fits).findFirst();
        for (SimpleType type : types) {
            found = found.or(() -> ValueSearch.example(type, fits));
        }
        List<String> origins = Stream.concat(hints.stream(), types.stream().flatMap(type -> example(type).stream()))
                .toList();
        for (String origin : origins) {
            found = found.or(() -> neighbours(origin).filter(fits).findFirst());
        }
        for (String origin : origins) {
            SplittableRandom random = new SplittableRandom(seed);
            found = found.or(() -> Stream.generate(() -> mutant(origin, random))
                    .limit(MUTANTS)
                    .filter(fits)
                    .findFirst());
        }
        return found;
    }

    private static Stream<String> neighbours(String origin) {
        return !origin.matches("-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?")
                ? Stream.empty()
                : IntStream.rangeClosed(1, NEIGHBOURS)
                        .flatMap(step -> IntStream.of(step, -step))
                        .mapToObj(step -> new BigDecimal(origin)
                                .add(BigDecimal.valueOf(step))
                                .toPlainString());
    }

    /** A few letters or digits give way to others of their kind, which most patterns allow. */
    private static String mutant(String origin, SplittableRandom random) {
        StringBuilder text = new StringBuilder(origin);
        for (int changes = origin.isEmpty() ? 0 : 1 + random.nextInt(4); changes > 0; changes--) {
            int place = random.nextInt(origin.length());
            ALPHABETS.stream()
                    .filter(alphabet -> alphabet.indexOf(origin.charAt(place)) >= 0)
                    .forEach(alphabet -> text.setCharAt(place, alphabet.charAt(random.nextInt(alphabet.length()))));
        }
        return text.toString();
    }
}
