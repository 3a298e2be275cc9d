package org.choreogate.gate.simulation.soap;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.translator.map.Detail;
import org.jspecify.annotations.Nullable;

/** One value on its way through variables and messages, and what the run has come to know of it. */
final class Datum {
    private final Set<Detail.Literal> wishes = new LinkedHashSet<>();
    private final @Nullable Datum origin;
    private final Map<String, Detail.Literal> causes;

    /** Its text, once a message has it. */
    @Nullable
    String text;

    /** Whether a message of an open partner has it. */
    boolean isSupplied;

    Datum() {
        this(null, Map.of());
    }

    /** @param causes for each value of this one, a value of the origin from which it is computed */
    Datum(@Nullable Datum origin, Map<String, Detail.Literal> causes) {
        this.origin = origin;
        this.causes = causes;
    }

    void wish(Detail.Literal value) {
        wishes.add(value);
        Detail.Literal cause = causes.get(value.text());
        if (origin != null && cause != null) {
            origin.wish(cause);
        }
    }

    List<String> wishes() {
        return wishes.stream().map(Detail.Literal::text).distinct().toList();
    }

    boolean isGrantedBy(String value) {
        return wishes.stream().allMatch(wish -> wish.alike().test(value));
    }

    /** Whether the open partners' messages make it what the run needs. */
    boolean isSteered() {
        return origin != null
                ? origin.isSteered()
                : isSupplied && text != null && !wishes.isEmpty() && isGrantedBy(text);
    }
}
