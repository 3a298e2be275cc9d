package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.Cell;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Parties;
import org.choreogate.translator.plan.Pool;
import org.choreogate.translator.plan.Port;

/** One slot of a pool: the threads and cells of an instance of a process. */
final class Instance {
    final Build build;
    final Pool.Slot slot;
    final Outline outline;
    final BpelProcess process;
    final Parties.Party party;
    final Structure structure;
    final DataSteps data;
    final Starts starts;
    final List<Strand> strands = new ArrayList<>();
    final Lifecycle lifecycle;
    final Receiving receiving;
    final Sending sending;
    final Callbacks callbacks;
    final Correlations correlations;
    private final Map<String, Cell<Boolean>> locks = new HashMap<>();

    Instance(Build build, Pool.Slot slot, Starts starts) {
        this.build = build;
        this.slot = slot;
        this.starts = starts;
        outline = slot.outline();
        process = outline.process();
        party = build.setting.parties().of(process);
        structure = build.structure(outline);
        data = new DataSteps(build.setting.slice(), build.assembly, process, build.map);
        lifecycle = new Lifecycle(this);
        receiving = new Receiving(this);
        sending = new Sending(this);
        callbacks = new Callbacks(this);
        correlations = new Correlations(this);
    }

    String label(String verb) {
        return build.assembly.label(verb + "_" + party.identifier());
    }

    /** A cell that is back at its first value whenever its construct has ended, so that only an exit must reset it. */
    <V> Cell<V> cell(String stem, String comment, V initial) {
        Cell<V> cell = build.assembly.cell(stem + "_" + party.identifier(), comment, initial);
        lifecycle.resetAfterExit(cell);
        return cell;
    }

    /** A cell that keeps its value until the instance ends. */
    <V> Cell<V> lastingCell(String stem, String comment, V initial) {
        Cell<V> cell = build.assembly.cell(stem + "_" + party.identifier(), comment, initial);
        cell.reset(lifecycle.end);
        return cell;
    }

    /** The lock that isolated scopes hold on a variable or partner link. */
    Cell<Boolean> lock(String name) {
        return locks.computeIfAbsent(name, key -> cell("LOCK", "Whether an isolated scope holds " + name + ".", false));
    }

    void alert(String label, Meaning.Problem problem, Message message, Optional<Position> other) {
        build.map.add(
                label,
                new Meaning.Alert(
                        problem,
                        party.name(),
                        receiving.clientNames(Port.of(message)).get(0),
                        message.operation().name(),
                        message.position(),
                        other));
    }
}
