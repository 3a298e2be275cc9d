package org.choreogate.conformance.automata;

/**
 * One way in which a process may stand in a conversation. It includes whatever can follow silently.
 *
 * @param instances the states of its instances
 * @param pending the symbols that it may do silently: messages that it has been sent and has not taken, and answers
 *     that went astray
 */
record Situation(Bag instances, Bag pending) {
    static final Situation NOTHING = new Situation(Bag.EMPTY, Bag.EMPTY);

    Situation withPending(int symbol, int times) {
        return new Situation(instances, pending.plus(symbol, times));
    }
}
