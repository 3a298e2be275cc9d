package org.choreogate.integration.oracle;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Terms;

/** A term at its place in a process, with the standard's control dependencies between places. */
public final class Site {
    private final Act act;
    private final int index;
    private final Site parent;
    private final List<Site> children = new ArrayList<>();
    private final List<Site> all;
    private final int end;
    private BitSet eventsAfterEnd;

    private Site(Act act, Site parent, List<Site> all) {
        this.act = act;
        this.parent = parent;
        this.all = all;
        index = all.size();
        all.add(this);
        Terms.children(act).forEach(child -> children.add(new Site(child, this, all)));
        end = all.size();
    }

    public static Site of(Act process) {
        return new Site(process, null, new ArrayList<>());
    }

    public Act act() {
        return act;
    }

    /** The term's index in {@link Terms#all(Act)}. */
    public int index() {
        return index;
    }

    public Site parent() {
        return parent;
    }

    public List<Site> children() {
        return children;
    }

    /** This site and all within it. */
    public List<Site> subtree() {
        return all.subList(index, end);
    }

    public boolean contains(Site other) {
        return index <= other.index && other.index < end;
    }

    /** Whether the other has a control dependency on this one: it cannot start before this one has ended. */
    public boolean precedes(Site other) {
        if (eventsAfterEnd == null) {
            eventsAfterEnd = new BitSet();
            markEnd(eventsAfterEnd);
        }
        return eventsAfterEnd.get(2 * other.index);
    }

    /** The peer-scope dependency of section 12.5.2: something in the other depends on something in this one. */
    public boolean precedesInPart(Site other) {
        return subtree().stream().anyMatch(mine -> other.subtree().stream().anyMatch(mine::precedes));
    }

    List<String> targets() {
        return act instanceof Act.Linked linked ? linked.targets() : List.of();
    }

    List<String> sources() {
        return act instanceof Act.Linked linked
                ? linked.sources().stream().map(Act.Source::link).toList()
                : List.of();
    }

    /** The links that must be known before a link from this site may be declared dead, by section 11.6.2. */
    List<String> linksUpstream() {
        return all.stream()
                .filter(site -> !site.targets().isEmpty() && (site.contains(this) || site.precedes(this)))
                .flatMap(site -> site.targets().stream())
                .toList();
    }

    private void markStart(BitSet events) {
        if (!events.get(2 * index)) {
            events.set(2 * index);
            children.forEach(child -> child.markStart(events));
            markEnd(events);
        }
    }

    private void markEnd(BitSet events) {
        if (events.get(2 * index + 1)) {
            return;
        }
        events.set(2 * index + 1);
        for (String link : sources()) {
            all.stream().filter(site -> site.targets().contains(link)).forEach(site -> site.markStart(events));
        }
        if (parent != null) {
            parent.markEnd(events);
            if (parent.act instanceof Act.Sequence && end < parent.end) {
                all.get(end).markStart(events);
            }
        }
    }
}
