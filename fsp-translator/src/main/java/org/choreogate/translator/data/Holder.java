package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.ValueTypes.ValueType;
import org.choreogate.bpel.model.Variable;
import org.jspecify.annotations.Nullable;

/** A declared variable, or the messages of one operation in one direction, and all that is written to it. */
final class Holder {
    final List<Write> writes = new ArrayList<>();
    final Map<List<String>, Place> places = new LinkedHashMap<>();
    private final @Nullable Variable variable;
    private final ValueTypes types;
    private final List<Place> slice;

    /** @param slice takes each place as it comes to be tracked */
    Holder(@Nullable Variable variable, ValueTypes types, List<Place> slice) {
        this.variable = variable;
        this.types = types;
        this.slice = slice;
    }

    String name() {
        return variable == null ? "" : variable.name();
    }

    boolean isMessage() {
        return variable == null;
    }

    /** The place at these steps, which is tracked from now on. */
    Place place(List<String> steps) {
        Place place = places.get(steps);
        if (place == null) {
            place = new Place(
                    this, steps, variable == null ? ValueType.UNKNOWN : types.of(variable, steps), isScalar(steps));
            places.put(steps, place);
            slice.add(place);
        }
        return place;
    }

    /** Whether XPath sees the value itself at these steps, rather than a node that holds it. */
    boolean isScalar(List<String> steps) {
        if (variable == null || variable.type().isEmpty()) {
            return false;
        }
        DataType type = variable.type().get();
        return switch (type.kind()) {
            case TYPE -> steps.isEmpty() && types.of(variable, steps).kind() != ValueTypes.Kind.UNKNOWN;
            case MESSAGE ->
                steps.size() == 1
                        && type.soleElement().isEmpty()
                        && types.of(variable, steps).kind() == ValueTypes.Kind.BOOLEAN;
            case ELEMENT -> false;
        };
    }
}
