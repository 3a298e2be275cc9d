package org.choreogate.translator.control;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToIntFunction;

/** States that are translated when they are first asked for. The translation may ask for others. */
final class Memo<K> {
    private final Map<K, Integer> states = new LinkedHashMap<>();
    private final ToIntFunction<K> translation;

    Memo(ToIntFunction<K> translation) {
        this.translation = translation;
    }

    int state(K key) {
        Integer state = states.get(key);
        if (state == null) {
            state = translation.applyAsInt(key);
            states.put(key, state);
        }
        return state;
    }
}
