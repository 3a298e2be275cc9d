package org.choreogate.checker.lts;

/**
 * A component that can always take a silent step. With it, a network never stops, so that a search for terminal sets
 * also finds each end and each deadlock as one.
 */
public final class Idler {
    public static final Lts LTS = create();

    private Idler() {}

    private static Lts create() {
        Lts.Builder idler = new Lts.Builder("idler");
        idler.addTransition(idler.addState(""), Lts.TAU, 0);
        return idler.build();
    }
}
