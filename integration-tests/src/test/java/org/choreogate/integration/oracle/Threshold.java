package org.choreogate.integration.oracle;

import java.util.function.Consumer;

/** The rest before a structured activity is entered. The activity is then its only child. */
final class Threshold extends Node {
    private final Consumer<Node> entering;

    Threshold(Site site, Node parent, Consumer<Node> entering) {
        super(site, parent);
        this.entering = entering;
    }

    @Override
    void offer(Moves moves) {
        if (children.isEmpty()) {
            moves.step(() -> entering.accept(this));
        }
    }
}
