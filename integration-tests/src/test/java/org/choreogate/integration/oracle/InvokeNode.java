package org.choreogate.integration.oracle;

import org.choreogate.integration.builder.Act;

final class InvokeNode extends Node {
    private Message sent;

    InvokeNode(Site site, Node parent) {
        super(site, parent);
    }

    @Override
    void offer(Moves moves) {
        if (sent == null) {
            moves.step(() -> {
                sent = instance.world.send(instance.process, (Act.Invoke) site.act());
                if (!sent.wantsReply) {
                    end();
                }
            });
        } else if (sent.answered) {
            moves.step(sent.fault == null ? this::end : () -> raise(sent.fault));
        }
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(sent);
    }
}
