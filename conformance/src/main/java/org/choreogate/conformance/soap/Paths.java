package org.choreogate.conformance.soap;

import java.util.ArrayList;
import java.util.List;

/** The places in an envelope whose text is wanted, as a tree of names. Each fills some numbered slots. */
final class Paths {
    final String pattern;
    final List<Paths> children = new ArrayList<>(2);
    final List<Paths> attributes = new ArrayList<>(0);
    final List<Integer> slots = new ArrayList<>(1);

    Paths(String pattern) {
        this.pattern = pattern;
    }

    void add(List<String> path, int slot) {
        Paths node = this;
        for (String name : path) {
            boolean isAttribute = name.startsWith("@");
            node = child(isAttribute ? node.attributes : node.children, isAttribute ? name.substring(1) : name);
        }
        node.slots.add(slot);
    }

    private static Paths child(List<Paths> siblings, String pattern) {
        for (Paths sibling : siblings) {
            if (sibling.pattern.equals(pattern)) {
                return sibling;
            }
        }
        Paths child = new Paths(pattern);
        siblings.add(child);
        return child;
    }
}
