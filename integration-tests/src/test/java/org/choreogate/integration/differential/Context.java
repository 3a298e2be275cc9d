package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.COMPENSATE;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Act;

/**
 * What may be generated at a place.
 *
 * @param compensable whether a scope here may have a compensation handler
 * @param guarded the parties for which some scope round this place catches faults
 * @param extras the activities that only a handler may hold, for the party whose handler this is
 */
record Context(
        List<String> parties, int depth, boolean compensable, Set<String> guarded, Map<String, List<Act>> extras) {
    static Context outermost(List<String> parties, int depth) {
        return new Context(parties, depth, true, Set.of(), Map.of());
    }

    Context deeper() {
        return new Context(parties, depth - 1, compensable, guarded, extras);
    }

    Context among(String... some) {
        return new Context(List.of(some), depth, compensable, guarded, extras);
    }

    /** Where something may run without bound, completed scopes must not pile up. */
    Context repeated() {
        return new Context(parties, Math.min(depth, 2), false, guarded, extras);
    }

    Context inScope(String party) {
        Set<String> more = new HashSet<>(guarded);
        more.add(party);
        return new Context(parties, depth, compensable, more, extras);
    }

    Context inHandler(String party, List<Act> allowed) {
        List<Act> all = Stream.concat(Stream.of(COMPENSATE), allowed.stream()).toList();
        return new Context(parties, Math.min(depth, 1), false, guarded, Map.of(party, all));
    }

    Context inCatch(String party, List<Act> allowed) {
        return inHandler(
                party,
                Stream.concat(Stream.of(Act.Basic.RETHROW), allowed.stream()).toList());
    }
}
