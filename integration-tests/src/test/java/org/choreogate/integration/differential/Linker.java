package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.linked;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Condition;
import org.choreogate.integration.builder.Terms;
import org.choreogate.integration.oracle.Site;

/** Draws random links into the flows of a process, wherever the standard's static rules allow them. */
final class Linker {
    private Linker() {}

    static Act addLinks(Act process, Dice dice) {
        Act linked = process;
        for (int attempts = dice.oneIn(3) ? 0 : 8; attempts > 0; attempts--) {
            linked = tryLink(linked, dice).orElse(linked);
        }
        return linked;
    }

    private static Optional<Act> tryLink(Act process, Dice dice) {
        List<Site> flows = Site.of(process).subtree().stream()
                .filter(site -> site.act() instanceof Act.Flow)
                .toList();
        if (flows.isEmpty()) {
            return Optional.empty();
        }
        Site flow = dice.oneOf(flows);
        List<Site> inside = flow.subtree().subList(1, flow.subtree().size());
        Site source = dice.oneOf(inside);
        Site target = dice.oneOf(inside);
        if (source.contains(target)
                || target.contains(source)
                || !canLink(source, flow, Optional.of(target))
                || !canLink(target, flow, Optional.empty())
                || areLinked(source, target)) {
            return Optional.empty();
        }
        String link = dice.fresh("link");
        Condition condition = dice.oneIn(2) ? Condition.Fixed.TRUE : dice.condition();
        Map<Integer, UnaryOperator<Act>> changes = new TreeMap<>(Comparator.reverseOrder());
        changes.put(source.index(), act -> linked(act).before(link, condition));
        changes.put(target.index(), act -> linked(act).after(link).joining(dice.oneIn(2), dice.oneIn(6)));
        changes.put(flow.index(), act -> declare((Act.Flow) act, link));
        Act changed = process;
        for (Map.Entry<Integer, UnaryOperator<Act>> change : changes.entrySet()) {
            changed = Terms.replace(changed, change.getKey(), change.getValue());
        }
        return Optional.of(changed).filter(Linker::hasNoCycle);
    }

    private static Act declare(Act.Flow flow, String link) {
        return new Act.Flow(
                Stream.concat(flow.links().stream(), Stream.of(link)).toList(), flow.branches());
    }

    private static boolean areLinked(Site source, Site target) {
        return linked(source.act()).sources().stream()
                .anyMatch(one -> linked(target.act()).targets().contains(one.link()));
    }

    /**
     * No link crosses a loop or a handler, but one may leave a catch for a target outside its scope.
     *
     * @param target the link's target if {@code end} is its source
     */
    private static boolean canLink(Site end, Site flow, Optional<Site> target) {
        if (end.parent().act() instanceof Act.Linked
                || (end.act() instanceof Act.Receive && end.parent().act() instanceof Act.Pick)) {
            return false;
        }
        for (Site site = end; site != flow; site = site.parent()) {
            Site parent = site.parent();
            int place = parent.children().indexOf(site);
            if (parent.act() instanceof Act.While
                    || parent.act() instanceof Act.RepeatUntil
                    || parent.act() instanceof Act.ForEach) {
                return false;
            }
            if (parent.act() instanceof Act.Scope scope
                    && place > 0
                    && (place > scope.catches().size()
                            || target.map(parent::contains).orElse(true))) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasNoCycle(Act process) {
        List<Site> sites = Site.of(process).subtree();
        if (sites.stream().anyMatch(site -> site.precedes(site))) {
            return false;
        }
        List<Site> scopes =
                sites.stream().filter(site -> site.act() instanceof Act.Scope).toList();
        return scopes.stream().noneMatch(scope -> leadsBack(scope, scope, scopes, new HashSet<>()));
    }

    private static boolean leadsBack(Site origin, Site from, List<Site> scopes, Set<Site> seen) {
        return scopes.stream()
                .filter(next -> !next.contains(from) && !from.contains(next) && from.precedesInPart(next))
                .anyMatch(next -> next == origin || (seen.add(next) && leadsBack(origin, next, scopes, seen)));
    }
}
