package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Every way to give each of some places one of its values. */
final class Valuations {
    /** Places with more combinations of values than this are read as unknown. */
    static final int MOST = 4096;

    private Valuations() {}

    static List<Map<Place, Value>> of(Collection<Place> places) {
        List<Map<Place, Value>> all = List.of(Map.of());
        for (Place place : new LinkedHashSet<>(places)) {
            if (place.isTracked() && (long) all.size() * place.domain.size() <= MOST) {
                all = extend(all, place, place.domain);
            }
        }
        return all;
    }

    static List<Map<Place, Value>> extend(List<Map<Place, Value>> valuations, Place place, Collection<Value> values) {
        List<Map<Place, Value>> longer = new ArrayList<>();
        for (Map<Place, Value> valuation : valuations) {
            for (Value value : values) {
                Map<Place, Value> next = new LinkedHashMap<>(valuation);
                next.put(place, value);
                longer.add(next);
            }
        }
        return longer;
    }

    static Function<Place, Value> lookup(Map<Place, Value> valuation) {
        return place -> valuation.getOrDefault(place, Value.UNKNOWN);
    }
}
