package org.choreogate.integration.oracle;

import java.util.Optional;
import org.choreogate.integration.builder.Act;

/** An activity that takes one step and waits for nothing. */
final class BasicNode extends Node {
    BasicNode(Site site, Node parent) {
        super(site, parent);
    }

    @Override
    void offer(Moves moves) {
        Act act = site.act();
        if (act instanceof Act.Reply reply) {
            reply(reply, moves);
        } else if (act instanceof Act.Throw thrown) {
            moves.step(() -> raise(new Fault(thrown.fault(), thrown.payload())));
        } else if (act == Act.Basic.RETHROW) {
            moves.step(() ->
                    raise(enclosing(ScopeNode.class, ScopeNode::isCatching).orElseThrow().fault));
        } else if (act == Act.Basic.EXIT && !instance.openRequests().isEmpty()) {
            moves.errors.add("missing-reply");
        } else if (act == Act.Basic.EXIT) {
            moves.step(instance::vanish);
        } else {
            moves.step(() -> {
                if (act instanceof Act.Assign assign) {
                    instance.set(assign.flag(), assign.value());
                }
                end();
            });
        }
    }

    private void reply(Act.Reply reply, Moves moves) {
        String port = World.port(reply.partner(), instance.process, reply.operation());
        if (!exchange().open.containsKey(port)) {
            moves.errors.add("missing-request");
            return;
        }
        moves.step(() -> {
            Optional<Fault> fault =
                    reply.fault().map(name -> new Fault(instance.process + ":" + name, Act.Payload.PROBLEM));
            exchange().open.remove(port).answer(fault.orElse(null));
            end();
        });
    }
}
