package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The tracked values in a message. */
public record Payload(List<Value> values) {
    /** A message of which nothing is known. */
    public static final Payload UNKNOWN = new Payload(List.of());

    /** Messages with more combinations of values than this carry only some of them. */
    private static final int MOST = 1024;

    /** The places whose values travel, in the order of {@link #values}. */
    static List<Place> placesOf(Holder message) {
        List<Place> places = new ArrayList<>();
        long combinations = 1;
        for (Place place : message.places.values()) {
            if (place.isTracked() && combinations * place.domain.size() <= MOST) {
                combinations *= place.domain.size();
                places.add(place);
            }
        }
        return places;
    }

    @Override
    public String toString() {
        return values.isEmpty()
                ? "message"
                : values.stream().map(Value::toString).collect(Collectors.joining("_"));
    }
}
