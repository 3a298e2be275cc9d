package org.choreogate.bpel.model;

import java.util.List;

/**
 * An engine whose processes share a pool of threads.
 *
 * @param conversations how many conversations can be under way on it at once
 */
public record Host(String name, List<String> processes, int threads, int conversations, Position position) {
    public Host {
        processes = List.copyOf(processes);
    }
}
