package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.connector.Cell;
import org.choreogate.connector.Machine;
import org.choreogate.translator.map.Meaning;
import org.jspecify.annotations.Nullable;

/**
 * The beginning and the end of an instance. The main thread runs up to its start activities before the instance
 * exists, and again once it has ended, so that the slot can hold the next one.
 */
final class Lifecycle {
    private static final int MOST_STARTS = 8;

    final String end;
    final Strand main;
    final Exchanges exchanges;
    private final Instance instance;
    private final Cell<Life> life;
    private final int ending;
    private final List<Cell<?>> controlCells = new ArrayList<>();
    private final List<Activity> startActivities = new ArrayList<>();
    private final List<Consumer<String>> abandoning = new ArrayList<>();
    private @Nullable Cell<Boolean> exiting;
    private boolean exits;
    private boolean fails;

    /** Whether the instance exists, and which of its start activities have had their message. */
    private record Life(boolean running, int taken) {
        static final Life UNBORN = new Life(false, 0);

        @Override
        public String toString() {
            return running ? "RUNNING" : "UNBORN";
        }
    }

    Lifecycle(Instance instance) {
        this.instance = instance;
        BpelProcess process = instance.process;
        end = instance.label("end");
        main = new Strand(instance, "", "Process " + process + " in " + process.position(), null, List.of());
        exchanges = new Exchanges(main);
        life = instance.build.assembly.cell(
                "LIFE_" + instance.party.identifier(), "Whether this instance of " + process + " exists.", Life.UNBORN);
        life.reset(end);
        life.require(Build.COMPLETE, Life.UNBORN);
        ending = main.state("ENDING");
        main.machine.add(ending, end, Strand.REST);
        instance.build.map.addInstance(instance.slot.number(), process, life.name());
    }

    void translate() {
        int failing = main.state("FAILING");
        main.machine.add(failing, end, Strand.REST);
        Frame root = Frame.shielded(thrown -> fail(thrown, failing));
        Context context = new Context(main, root, true, Names.NONE, new Region(), null, null, List.of());
        int entry = ScopeRun.ofProcess(context).translate(ending, ending);
        String begin = main.edge(Strand.REST, "begin", entry);
        if (instance.outline.startsItself()) {
            life.move(begin, Life.UNBORN, new Life(true, 0));
            instance.starts.byOpenClient(begin, instance);
        }

        instance.build.at(Build.Phase.CHECKS, () -> {
            instance.receiving.exchanges().forEach(exchange -> exchange.requireClosed(main, ending, end));
            instance.callbacks.checkAt(ending);
        });
        instance.build.at(Build.Phase.DATA, () -> new Liveness(instance).forgetDeadValues());
    }

    private int fail(Thrown thrown, int failing) {
        boolean joinFailed = thrown.origin().isPresent();
        if (!joinFailed && !fails) {
            fails = true;
            instance.build.noteFailing(instance.outline);
            instance.build.at(
                    Build.Phase.REPLIES,
                    () -> instance.receiving.exchanges().forEach(exchange -> exchange.abortAt(main, failing)));
        }
        Meaning uncaught = new Meaning.Uncaught(
                instance.party.name(),
                thrown.fault().name(),
                joinFailed,
                thrown.origin().orElse(instance.process.position()));
        return main.step(
                "uncaught", joinFailed ? Machine.ERROR : failing, label -> instance.build.map.add(label, uncaught));
    }

    /** Adds the step that ends all threads at once, without running any handler, and returns its label. */
    String exit(Strand strand, int from) {
        if (!exits) {
            exits = true;
            instance.build.at(Build.Phase.CHECKS, () -> controlCells.forEach(cell -> cell.reset(end)));
        }
        if (strand == main) {
            return main.edge(from, "exit", ending);
        }
        if (exiting == null) {
            Cell<Boolean> flag = instance.cell("EXITING", "Whether a thread has reached an exit.", false);
            exiting = flag;
            instance.build.at(Build.Phase.OUTPUTS, () -> endAllThreads(flag));
        }
        Cell<Boolean> flag = exiting;
        strand.disrupting.set(from);
        int parked = strand.state("EXITED");
        strand.termination.shield(parked);
        String label = strand.edge(from, "exit", parked);
        flag.set(label, true);
        return label;
    }

    private void endAllThreads(Cell<Boolean> flag) {
        String label = instance.label("kill");
        flag.move(label, true, false);
        instance.build.map.add(label, new Meaning.Terminated());
        abandoning.forEach(call -> call.accept(label));
        for (Strand strand : instance.strands) {
            for (int state = strand == main ? 1 : 0; state < strand.machine.states(); state++) {
                strand.machine.add(state, label, strand == main ? ending : Strand.REST);
            }
        }
    }

    boolean killsThreads() {
        return exiting != null;
    }

    void resetAfterExit(Cell<?> cell) {
        controlCells.add(cell);
    }

    void abandonOnExit(Consumer<String> call) {
        abandoning.add(call);
    }

    void create(String label, Activity start) {
        life.move(label, Life.UNBORN, new Life(true, bit(start)));
    }

    /** Makes the label bring a start activity its message in an instance that exists. */
    void join(String label, Activity start) {
        int bit = bit(start);
        life.update(label, now -> now.running() ? new Life(true, now.taken() | bit) : null);
    }

    void requireRunning(String label) {
        life.allowIf(label, Life::running);
    }

    /** Blocks the label while the instance exists and this start activity has yet to get its message. */
    void requireServed(String label, Activity start) {
        int bit = bit(start);
        life.allowIf(label, now -> !now.running() || (now.taken() & bit) != 0);
    }

    private int bit(Activity start) {
        int index = IntStream.range(0, startActivities.size())
                .filter(i -> startActivities.get(i) == start)
                .findFirst()
                .orElse(startActivities.size());
        if (index == startActivities.size()) {
            startActivities.add(start);
        }
        return 1 << Math.min(index, MOST_STARTS);
    }
}
