package org.choreogate.translator.control;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.choreogate.connector.OpenClient;
import org.choreogate.translator.plan.Pool;
import org.jspecify.annotations.Nullable;

/** When a message makes a new instance in a pool: in the first free slot, unless a running instance waits for it. */
final class Starts {
    private final Build build;
    private final Pool pool;
    private final @Nullable OpenClient client;
    private final Set<Mailbox> mailboxes = new LinkedHashSet<>();

    Starts(Build build, Pool pool) {
        this.build = build;
        this.pool = pool;
        client = pool.starter().isEmpty() && !build.boundary.servesCall()
                ? new OpenClient(build.assembly, pool.outline().process().toString())
                : null;
        if (client != null) {
            client.requireStarted(Build.COMPLETE);
        }
        build.at(Build.Phase.LIMITS, this::detectOverflow);
    }

    /** Whether an open client starts an instance here. */
    boolean isEntry() {
        return client != null;
    }

    void byOpenClient(String label, Instance instance) {
        if (client != null) {
            client.start(label);
        }
        inFirstFreeSlot(label, instance);
    }

    void joinedByOpenClient(String label) {
        if (client != null) {
            client.join(label);
        }
    }

    void byMessage(String label, Instance instance, Mailbox mailbox) {
        mailboxes.add(mailbox);
        inFirstFreeSlot(label, instance);
        for (Pool.Slot slot : pool.slots()) {
            if (!slot.equals(instance.slot)) {
                build.instance(slot)
                        .receiving
                        .requireNotAwaited(label, mailbox.port(), slot.number() < instance.slot.number());
            }
        }
    }

    private void inFirstFreeSlot(String label, Instance instance) {
        build.map.addStart(instance.process, label);
        for (Pool.Slot slot : pool.slots()) {
            if (slot.number() < instance.slot.number()) {
                build.instance(slot).lifecycle.requireRunning(label);
            }
        }
    }

    /** A start message waits for a slot. That loses behaviour only if every slot's instance is busy with others. */
    private void detectOverflow() {
        if (mailboxes.isEmpty() || !pool.starts().mayExceed(pool.slots().size())) {
            return;
        }
        List<Instance> instances = pool.slots().stream().map(build::instance).toList();
        List<Consumer<String>> busy =
                Occupancy.all(instances.stream().map(Occupancy::ofInstance).toList());
        for (Mailbox mailbox : mailboxes) {
            for (Consumer<String> waiting : mailbox.waitingMessages()) {
                for (Consumer<String> way : busy) {
                    String label = build.overflow(pool.resource());
                    waiting.andThen(way).accept(label);
                    for (Instance instance : instances) {
                        instance.lifecycle.requireRunning(label);
                        instance.receiving.requireNotAwaited(label, mailbox.port(), true);
                    }
                }
            }
        }
    }
}
