package org.choreogate.conformance.automata;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of the processes that a conversation has touched. It is immutable. */
public final class Standing {
    public static final Standing EMPTY = new Standing(new Knowledge[0], false);

    private final Knowledge[] processes;
    private final boolean partial;

    /** A standing as it is stored. */
    public record Saved(List<Knowledge.Saved> processes, boolean partial) {}

    Standing(Knowledge[] processes, boolean partial) {
        this.processes = processes;
        this.partial = partial;
    }

    /** Whether some of the conversation's processes may have started where the monitor could not see it. */
    boolean isPartial() {
        return partial;
    }

    Standing partial() {
        return new Standing(processes, true);
    }

    @Nullable
    Knowledge find(Machine machine) {
        for (Knowledge knowledge : processes) {
            if (knowledge.machine == machine) {
                return knowledge;
            }
        }
        return null;
    }

    Standing with(Knowledge knowledge) {
        int at = 0;
        while (at < processes.length && processes[at].machine != knowledge.machine) {
            at++;
        }
        Knowledge[] changed = Arrays.copyOf(processes, Math.max(at + 1, processes.length));
        changed[at] = knowledge;
        return new Standing(changed, partial);
    }

    /** Two parts of one conversation. Of a process that both have met, nothing is known any more. */
    public Standing merge(Standing other) {
        Standing merged = other.partial ? partial() : this;
        for (Knowledge knowledge : other.processes) {
            merged = merged.with(find(knowledge.machine) == null ? knowledge : knowledge.machine.unknown);
        }
        return merged;
    }

    /** Whether both have met some process. */
    public boolean overlaps(Standing other) {
        return !all(knowledge -> other.find(knowledge.machine) == null);
    }

    /** A standing that allows whatever either allows. */
    public Standing or(Standing other) {
        Standing either = other.partial ? partial() : this;
        for (Standing one : List.of(this, other)) {
            for (Knowledge knowledge : one.processes) {
                either = either.with(orNothing(knowledge.machine).or(other.orNothing(knowledge.machine)));
            }
        }
        return either;
    }

    private Knowledge orNothing(Machine machine) {
        Knowledge known = find(machine);
        return known == null ? machine.nothing(false) : known;
    }

    /** Whether it may be that nothing is owed any more. */
    public boolean canEnd() {
        return all(Knowledge::canEnd);
    }

    /** Whether nothing but a new start can follow. */
    public boolean isSpent() {
        return all(Knowledge::isSpent);
    }

    /** Whether no further request can be part of it. */
    public boolean isOver() {
        return all(Knowledge::isOver);
    }

    /** Whether no process has outgrown the model or a bound. */
    public boolean isKnown() {
        return all(knowledge -> knowledge != knowledge.machine.unknown);
    }

    /** The names of the processes that cannot have ended. */
    public List<String> unfinished() {
        return Arrays.stream(processes)
                .filter(knowledge -> !knowledge.canEnd())
                .map(knowledge -> knowledge.machine.automaton.name())
                .distinct()
                .toList();
    }

    /** Their places in the model. */
    public Stream<Integer> unfinishedProcesses() {
        return Arrays.stream(processes)
                .filter(knowledge -> !knowledge.canEnd())
                .map(knowledge -> knowledge.machine.process)
                .distinct();
    }

    /** The processes that the conversation has met. */
    Stream<Integer> processes() {
        return Arrays.stream(processes).map(knowledge -> knowledge.machine.process);
    }

    private boolean all(Predicate<Knowledge> test) {
        for (Knowledge knowledge : processes) {
            if (!test.test(knowledge)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Standing standing
                && partial == standing.partial
                && Arrays.equals(processes, standing.processes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(processes);
    }

    public Saved save() {
        return new Saved(Arrays.stream(processes).map(Knowledge::save).toList(), partial);
    }
}
