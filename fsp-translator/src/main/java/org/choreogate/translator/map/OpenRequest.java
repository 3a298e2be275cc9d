package org.choreogate.translator.map;

import java.util.Set;

/**
 * A request that an instance has taken, and holds while the FSP process {@code machine} is not in its first state.
 *
 * @param replies the labels that answer it
 */
public record OpenRequest(String machine, String process, String partner, String operation, Set<String> replies) {}
