package org.choreogate.translator.control;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.choreogate.bpel.model.Activity;

/** What isolated scopes lock: the partner links that they use, and the variables that one of them writes. */
final class Isolation {
    private final Set<String> written = new HashSet<>();
    private final IdentityHashMap<Activity, Set<String>> used = new IdentityHashMap<>();

    Isolation(Activity root) {
        for (Activity activity : Structure.descendants(root)) {
            if (activity instanceof Activity.Scope scope && scope.isolated()) {
                Access access = new Access(scope);
                access.writes.removeAll(access.local);
                access.reads.removeAll(access.local);
                access.reads.addAll(access.writes);
                written.addAll(access.writes);
                used.put(scope, access.reads);
            }
        }
    }

    Set<String> locks(Activity.Scope scope) {
        return used.getOrDefault(scope, Set.of()).stream()
                .filter(written::contains)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
