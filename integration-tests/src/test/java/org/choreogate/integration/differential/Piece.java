package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.EMPTY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.choreogate.integration.builder.Act;

/** What each party does in one stretch of a conversation. */
record Piece(Map<String, Act> parts) {
    static Piece by(String party, Act act) {
        return new Piece(Map.of(party, act));
    }

    /** Combines the parts of each party that has more than one. */
    static Piece combine(List<Piece> pieces, Function<List<Act>, Act> combiner) {
        Map<String, List<Act>> all = new TreeMap<>();
        pieces.forEach(piece -> piece.parts.forEach((party, act) ->
                all.computeIfAbsent(party, key -> new ArrayList<>()).add(act)));
        Map<String, Act> parts = new TreeMap<>();
        all.forEach((party, acts) -> parts.put(party, acts.size() == 1 ? acts.get(0) : combiner.apply(acts)));
        return new Piece(parts);
    }

    Act of(String party) {
        return parts.getOrDefault(party, EMPTY);
    }

    Piece with(String party, Act act) {
        Map<String, Act> changed = new TreeMap<>(parts);
        changed.put(party, act);
        return new Piece(changed);
    }
}
