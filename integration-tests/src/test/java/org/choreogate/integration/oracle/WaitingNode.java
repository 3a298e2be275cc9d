package org.choreogate.integration.oracle;

import org.choreogate.integration.builder.Act;

/** A receive or a pick. */
final class WaitingNode extends Node {
    WaitingNode(Site site, Node parent) {
        super(site, parent);
    }

    @Override
    void offer(Moves moves) {
        if (!children.isEmpty()) {
            return;
        }
        if (site.act() instanceof Act.Receive receive) {
            instance.await(receive, exchange().open, moves, this::end);
            return;
        }
        Act.Pick pick = (Act.Pick) site.act();
        for (int i = 0; i < pick.messages().size(); i++) {
            Site branch = site.children().get(2 * i + 1);
            instance.await(pick.messages().get(i).message(), exchange().open, moves, () -> take(branch));
        }
        if (pick.alarm().isPresent()) {
            moves.step(() -> take(site.children().get(site.children().size() - 1)));
        }
    }

    private void take(Site branch) {
        site.children().stream().filter(other -> other != branch).forEach(this::skip);
        run(branch);
    }
}
