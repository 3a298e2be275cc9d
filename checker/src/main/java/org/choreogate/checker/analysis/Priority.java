package org.choreogate.checker.analysis;

import java.util.Set;

/**
 * FSP's priority operators. Wherever a favoured transition is possible, the others are dropped.
 *
 * @param high whether the labels are favoured ({@code <<}), or all other actions and {@code tau} are ({@code >>})
 */
public record Priority(Set<String> labels, boolean high) {
    /** Favours every action alike. */
    public static final Priority NONE = new Priority(Set.of(), false);
}
