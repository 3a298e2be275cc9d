package org.choreogate.connector;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The thread pools of some hosts, as one conversation sees them. It counts the threads that the conversation holds in
 * synchronous calls. At any moment other conversations may fill some of the pools; whatever needs a thread there then
 * waits until this conversation releases one. A deadlock is then a way for it to take part in a starvation.
 */
public final class ThreadPools {
    private final Assembly assembly;
    private final Cell<Load> cell;
    private final int[] calls;

    /**
     * @param held the threads that the conversation holds on each host
     * @param full a bit for each host that has no free thread
     */
    public record Load(List<Integer> held, int full) {
        private Load plus(int host, int threads) {
            List<Integer> changed = new ArrayList<>(held);
            changed.set(host, held.get(host) + threads);
            return new Load(changed, threads < 0 ? 0 : full);
        }

        @Override
        public String toString() {
            return full == 0 ? "FREE" : "FULL";
        }
    }

    /** @param known loads that count as no deadlock, because they have been found already */
    public ThreadPools(Assembly assembly, int hosts, Set<Load> known) {
        this.assembly = assembly;
        calls = new int[hosts];
        cell = assembly.cell("THREADS", "The threads that calls hold.", new Load(Collections.nCopies(hosts, 0), 0));
        for (int set = 1; set < 1 << hosts; set++) {
            int full = set;
            cell.update(
                    assembly.label("exhaust"),
                    load -> load.full() == 0 && load.held().stream().anyMatch(count -> count > 0)
                            ? new Load(load.held(), full)
                            : null);
        }
        cell.allowIf(assembly.label("known"), known::contains);
    }

    public String name() {
        return cell.name();
    }

    public Load loadAt(int state) {
        return cell.valueAt(state);
    }

    /** Makes the label need a free thread of the host. */
    public void need(String label, int host) {
        cell.allowIf(label, load -> (load.full() & (1 << host)) == 0);
    }

    /** Adds a call that takes a thread at any of {@code begins}, and gives it back after any of {@code ends}. */
    public void addCall(int host, Collection<String> begins, Collection<String> ends) {
        calls[host]++;
        Cell<Use> use = assembly.cell("THREAD", "Whether a call holds a thread.", Use.FREE);
        for (String label : begins) {
            need(label, host);
            use.move(label, Use.FREE, Use.HELD);
            cell.update(label, load -> load.held().get(host) < calls[host] ? load.plus(host, 1) : null);
        }
        ends.forEach(label -> use.update(label, now -> now == Use.HELD ? Use.DONE : now));
        String release = assembly.label("release");
        use.move(release, Use.DONE, Use.FREE);
        cell.update(release, load -> load.held().get(host) > 0 ? load.plus(host, -1) : null);
    }

    private enum Use {
        FREE,
        HELD,
        DONE
    }
}
