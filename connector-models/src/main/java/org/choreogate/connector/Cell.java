package org.choreogate.connector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A process that holds one value, and takes part in the actions that test or change it. Several effects on one label
 * apply in the order in which they were added, as one step. Only the values that can be reached become states.
 */
public final class Cell<V> {
    /** Begins the name of each of its states, and of no other process's. */
    public static final String STATE_PREFIX = "IS_";

    private final Machine machine;
    private final V initial;
    private final Map<String, Function<V, @Nullable V>> effects = new LinkedHashMap<>();
    private final List<V> values = new ArrayList<>();

    Cell(Machine machine, V initial) {
        this.machine = machine;
        this.initial = initial;
    }

    public String name() {
        return machine.name();
    }

    /** Lets the label change the value, and blocks it wherever the effect gives null. */
    public void update(String label, Function<V, @Nullable V> effect) {
        effects.merge(label, effect, (first, second) -> value -> {
            V between = first.apply(value);
            return between == null ? null : second.apply(between);
        });
    }

    public void allowIf(String label, Predicate<V> test) {
        update(label, value -> test.test(value) ? value : null);
    }

    public void require(String label, V wanted) {
        allowIf(label, wanted::equals);
    }

    public void set(String label, V next) {
        update(label, value -> next);
    }

    public void move(String label, V from, V to) {
        update(label, value -> value.equals(from) ? to : null);
    }

    public void reset(String label) {
        set(label, initial);
    }

    /** The value that a state of the finished process holds. */
    public V valueAt(int state) {
        return values.get(state);
    }

    void finish() {
        Map<V, Integer> states = new HashMap<>();
        Function<V, Integer> addState = value -> {
            values.add(value);
            return machine.addState(Identifiers.upper(STATE_PREFIX + value), "");
        };
        states.put(initial, addState.apply(initial));
        effects.keySet().forEach(machine::know);
        for (int state = 0; state < values.size(); state++) {
            for (Map.Entry<String, Function<V, @Nullable V>> effect : effects.entrySet()) {
                V next = effect.getValue().apply(values.get(state));
                if (next != null) {
                    machine.add(state, effect.getKey(), states.computeIfAbsent(next, addState));
                }
            }
        }
    }
}
