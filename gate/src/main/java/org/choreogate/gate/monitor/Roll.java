package org.choreogate.gate.monitor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.choreogate.conformance.model.Automaton;

/** The processes of a model and of its patch in one list, in the order of their archives. */
final class Roll {
    static final int GONE = -1;

    /** A process of either model, by its place there. */
    private record Member(String owner, boolean isPatched, int place) {}

    private final Patchwork old;
    private final Patchwork patch;
    private final Set<String> changed;
    private final BitSet outside = new BitSet();
    private final List<Member> members = new ArrayList<>();
    private final int[] fromOld;
    private final int[] fromPatch;

    Roll(Patchwork old, Set<String> changed, Patchwork patch) {
        this.old = old;
        this.patch = patch;
        this.changed = changed;
        Set<String> inside = new HashSet<>(changed);
        inside.addAll(patch.owners());
        fromOld = new int[old.owners().size()];
        fromPatch = new int[patch.owners().size()];
        for (int place = 0; place < fromOld.length; place++) {
            if (!inside.contains(old.owners().get(place))) {
                outside.set(place);
                members.add(new Member(old.owners().get(place), false, place));
            }
        }
        for (int place = 0; place < fromPatch.length; place++) {
            members.add(new Member(patch.owners().get(place), true, place));
        }
        members.sort(Comparator.comparing(Member::owner));

        Map<List<String>, Deque<Integer>> unchanged = new HashMap<>();
        for (int number = 0; number < members.size(); number++) {
            Member member = members.get(number);
            (member.isPatched ? fromPatch : fromOld)[member.place] = number;
            if (member.isPatched && !changed.contains(member.owner)) {
                unchanged
                        .computeIfAbsent(identity(patch, member.place), key -> new ArrayDeque<>())
                        .add(number);
            }
        }
        for (int place = 0; place < fromOld.length; place++) {
            if (!isOutside(place)) {
                Deque<Integer> same = unchanged.get(identity(old, place));
                fromOld[place] = same == null || same.isEmpty() ? GONE : same.remove();
            }
        }
    }

    private static List<String> identity(Patchwork model, int place) {
        return List.of(
                model.owners().get(place), model.model().processes().get(place).name());
    }

    /** Whether the patch knows nothing of this process of the old model. */
    boolean isOutside(int place) {
        return outside.get(place);
    }

    /** The same for a process by its new number. */
    boolean remainsOutside(int number) {
        return !members.get(number).isPatched;
    }

    /** Whether this process of the patch came with the change. */
    boolean isChanged(int place) {
        return changed.contains(patch.owners().get(place));
    }

    /** The new number of a process of the old model, or {@link #GONE} if its archive has changed. */
    int ofOld(int place) {
        return fromOld[place];
    }

    int ofPatch(int place) {
        return fromPatch[place];
    }

    List<String> owners() {
        return members.stream().map(Member::owner).toList();
    }

    /** @param isEntry whether one of the patch's entries, by its place there, is still one among all the processes */
    List<Automaton> processes(IntPredicate isEntry) {
        Map<Integer, Set<Integer>> startedFromOutside = new HashMap<>();
        for (int place = 0; place < fromOld.length; place++) {
            if (!isOutside(place)) {
                startedFromOutside.put(
                        fromOld[place],
                        old.model().processes().get(place).entries().stream()
                                .filter(this::isOutside)
                                .map(this::ofOld)
                                .collect(Collectors.toSet()));
            }
        }
        List<Automaton> processes = new ArrayList<>();
        for (Member member : members) {
            Automaton process =
                    (member.isPatched ? patch : old).model().processes().get(member.place);
            Set<Integer> entries = new TreeSet<>(startedFromOutside.getOrDefault(processes.size(), Set.of()));
            for (int entry : process.entries()) {
                entries.add(!member.isPatched ? ofOld(entry) : isEntry.test(entry) ? ofPatch(entry) : GONE);
            }
            entries.remove(GONE);
            processes.add(withEntries(process, List.copyOf(entries)));
        }
        return processes;
    }

    private static Automaton withEntries(Automaton process, List<Integer> entries) {
        return entries.equals(process.entries())
                ? process
                : new Automaton(
                        process.name(),
                        process.symbols(),
                        process.starts(),
                        entries,
                        process.joined(),
                        process.edges(),
                        process.ends(),
                        process.overflows(),
                        process.views().stream()
                                .map(view -> withEntries(view, entries))
                                .toList());
    }
}
