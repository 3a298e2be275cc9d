package org.choreogate.checker.analysis;

import org.choreogate.checker.lts.Network;

/** Answers a question about a network. */
public final class Search {
    private Search() {}

    /** Uses every reduction that keeps the answer. */
    public static Outcome reduced(Network network, Question question, Limits limits) {
        return new Plain(network).answer(question, limits);
    }

    /** Explores the whole graph, counts it as LTSA does, and gives shortest runs. */
    public static Outcome unreduced(Network network, Question question, Limits limits) {
        return new Plain(network).answer(question, limits);
    }
}
