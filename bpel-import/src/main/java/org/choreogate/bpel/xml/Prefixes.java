package org.choreogate.bpel.xml;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The prefixes in scope on an element. It shares those that it inherits, so that declaring one costs one entry. */
final class Prefixes extends AbstractMap<String, String> {
    private final Map<String, String> declared;
    private final Map<String, String> inherited;

    Prefixes(Map<String, String> declared, Map<String, String> inherited) {
        this.declared = declared;
        this.inherited = inherited;
    }

    @Override
    public @Nullable String get(Object prefix) {
        String namespace = declared.get(prefix);
        return namespace != null ? namespace : inherited.get(prefix);
    }

    @Override
    public boolean containsKey(Object prefix) {
        return get(prefix) != null;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        Map<String, String> all = new TreeMap<>();
        Map<String, String> level = this;
        while (level instanceof Prefixes prefixes) {
            prefixes.declared.forEach(all::putIfAbsent);
            level = prefixes.inherited;
        }
        return Collections.unmodifiableMap(all).entrySet();
    }
}
