package org.choreogate.integration.oracle;

import org.choreogate.integration.builder.Act;

/** A sequence, an if or a loop. It has no child only while it rests before a condition. */
final class SteppingNode extends Node {
    private int begun;

    SteppingNode(Site site, Node parent) {
        super(site, parent);
    }

    @Override
    void begin() {
        if (site.act() instanceof Act.ForEach loop && loop.parallel()) {
            for (; begun < loop.rounds(); begun++) {
                adopt(new Threshold(
                        body(), this, threshold -> threshold.adopt(new ScopeNode(body(), threshold, true))));
            }
        } else if (site.act() instanceof Act.RepeatUntil) {
            run(body());
        } else if (site.act() instanceof Act.Sequence || site.act() instanceof Act.ForEach) {
            next();
        }
    }

    @Override
    void offer(Moves moves) {
        if (children.isEmpty()) {
            moves.step(this::test);
        }
    }

    @Override
    void childEnded(Node child) {
        if (site.act() instanceof Act.If) {
            end();
        } else if (site.act() instanceof Act.Sequence) {
            next();
        }
    }

    @Override
    void describe(Snapshot snapshot) {
        snapshot.add(begun);
    }

    private void next() {
        if (site.act() instanceof Act.ForEach loop && begun < loop.rounds()) {
            begun++;
            run(body());
        } else if (site.act() instanceof Act.Sequence && begun < site.children().size()) {
            run(site.children().get(begun++));
        } else {
            end();
        }
    }

    private void test() {
        if (site.act() instanceof Act.If choice) {
            int taken = instance.holds(choice.condition()) ? 0 : 1;
            skip(site.children().get(1 - taken));
            run(site.children().get(taken));
        } else if (site.act() instanceof Act.ForEach) {
            next();
        } else if (site.act() instanceof Act.While loop
                ? instance.holds(loop.condition())
                : !instance.holds(((Act.RepeatUntil) site.act()).condition())) {
            run(body());
        } else {
            end();
        }
    }

    private Site body() {
        return site.children().get(0);
    }
}
