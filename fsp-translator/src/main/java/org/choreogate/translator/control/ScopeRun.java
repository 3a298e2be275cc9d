package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.connector.Cell;
import org.choreogate.connector.Machine;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.jspecify.annotations.Nullable;

/** One copy of a scope: its entry, its completion, and its handling of faults and of termination. */
final class ScopeRun implements Frame {
    final Activity.Scope scope;
    final Names names;
    final Compensation compensation;
    private final Context outer;
    private final Strand strand;
    private final @Nullable Exchanges exchanges;
    private final List<Cell<Boolean>> locks;
    private final Memo<Thrown> faults = new Memo<>(this::handle);
    private final Memo<Thrown> escapes = new Memo<>(this::escape);
    private final IdentityHashMap<Activity, Handler> handlers = new IdentityHashMap<>();
    private int afterFault;
    private int unwinding = Machine.ERROR;

    private record Handler(int entry, Caught caught, Names names) {}

    /** @param defaultPorts the ports whose default message exchange belongs to this scope */
    private ScopeRun(Activity.Scope scope, Context outer, Set<Port> defaultPorts, boolean isProcess) {
        this.scope = scope;
        this.outer = outer;
        strand = outer.strand();
        Declarations declared = scope.declarations();
        List<String> owned = new ArrayList<>();
        declared.partnerLinks().forEach(link -> owned.add(Names.partnerLink(link.name())));
        declared.exchanges().forEach(name -> owned.add(Names.exchange(name)));
        defaultPorts.forEach(port -> owned.add(Names.defaultExchange(port)));
        boolean checksReplies = !declared.exchanges().isEmpty()
                || !defaultPorts.isEmpty()
                || declared.partnerLinks().stream().anyMatch(PartnerLink::hasMyRole);
        declared.correlationSets().forEach(name -> owned.add(Names.correlationSet(name)));
        Exchanges owner = isProcess ? outer.instance().lifecycle.exchanges : new Exchanges(strand);
        exchanges = checksReplies && !isProcess ? owner : null;
        Names variables = outer.names().withVariables(declared.variables(), strand);
        names = new Names(
                variables.variables(),
                variables.links(),
                variables
                        .owners()
                        .with(owned.stream()
                                .collect(Collectors.toMap(name -> name, name -> owner, (first, second) -> first))));
        locks = outer.instance().structure.locks(scope).stream()
                .map(outer.instance()::lock)
                .toList();
        compensation = new Compensation(this, outer.instance());
    }

    static ScopeRun of(Activity.Scope scope, Context outer) {
        return new ScopeRun(scope, outer, Set.of(), false);
    }

    static ScopeRun ofProcess(Context outer) {
        return new ScopeRun(outer.instance().process.root(), outer, Set.of(), true);
    }

    /** The scope of an onEvent or of a parallel forEach, which has a default message exchange for what it receives. */
    static ScopeRun ofConcurrent(Activity.Scope scope, Context outer, Optional<Message> event) {
        Set<Port> ports = Stream.concat(
                        event.stream(),
                        Structure.descendants(scope).stream()
                                .flatMap(activity -> Outline.inboundMessages(activity).stream()))
                .filter(message -> message.operation().hasReply())
                .map(Port::of)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return new ScopeRun(scope, outer, ports, false);
    }

    /** @param handled follows a fault handler that completes, where {@code next} follows success */
    int translate(int next, int handled) {
        afterFault = handled;
        Structure structure = outer.instance().structure;
        boolean compensable = structure.isCompensable(scope);
        if (compensable) {
            outer.region().add(this);
        }
        Context inside = outer.with(names).with(compensation.region).with(this);
        int completed = complete(next, compensable, compensation::completeOn);
        boolean listens = !scope.handlers().events().isEmpty()
                || !scope.handlers().alarms().isEmpty();
        int entry = listens
                ? new Events(scope, inside, completed).translate()
                : Activities.translate(scope.body(), inside, completed);
        List<Copy> initialisers = DataSteps.initialisers(scope.declarations().variables());
        if (!initialisers.isEmpty()) {
            int state = strand.state("INITIALISE");
            Activities.copy(initialisers, inside, state, entry);
            entry = state;
        }
        if (locks.isEmpty() && scope.handlers().termination().isEmpty() && !compensation.hasInnerScopes()) {
            return entry;
        }
        int state = outer.begin("scope", scope.header());
        strand.waiting.set(state, !locks.isEmpty());
        String label = strand.edge(state, "enter", entry);
        locks.forEach(lock -> lock.move(label, false, true));
        compensation.enterOn(label);
        return state;
    }

    /** The step in which the scope ends other than abruptly, if anything must happen then. */
    private int complete(int next, boolean isNeeded, Consumer<String> effect) {
        Structure structure = outer.instance().structure;
        List<Activity> parts = scope.handlers().activities();
        if (!isNeeded
                && exchanges == null
                && locks.isEmpty()
                && parts.stream().allMatch(part -> structure.outgoingLinks(part).isEmpty())) {
            return next;
        }
        int state = strand.state("COMPLETE");
        String label = strand.edge(state, "leave", next);
        effect.accept(label);
        locks.forEach(lock -> lock.reset(label));
        Links.abandon(parts, outer, label);
        if (exchanges != null) {
            exchanges.requireClosed(state, label);
        }
        return state;
    }

    private int release(int next) {
        return locks.isEmpty() ? next : strand.step("release", next, label -> locks.forEach(lock -> lock.reset(label)));
    }

    @Override
    public int onFault(Thrown thrown) {
        return faults.state(thrown);
    }

    private int escape(Thrown thrown) {
        return release(outer.checkpoint(outer.frame().onFault(thrown)));
    }

    private int handle(Thrown thrown) {
        QName name = thrown.fault().name();
        if (scope.exitsOnStandardFault()
                && name.getNamespaceURI().equals(Fault.STANDARD)
                && !name.getLocalPart().equals("joinFailure")) {
            int state = strand.state("EXIT");
            outer.instance().lifecycle.exit(strand, state);
            return state;
        }
        Context handling = outer.inHandler(this, escapes::state);
        Optional<Handlers.Catch> chosen = CatchSelection.select(scope.handlers(), thrown.fault());
        if (chosen.isEmpty()) {
            return compensation.compensateInside(Optional.empty(), handling, rethrow(thrown, handling));
        }
        Handler handler = handler(chosen.get(), handling);
        return strand.step("catch", handler.entry(), label -> {
            handler.caught().catchOn(label, thrown);
            chosen.get().variable().ifPresent(variable -> outer.instance()
                    .data
                    .set(label, variable, Optional.empty(), handler.names().variables()));
            Links.abandon(
                    scope.children().stream()
                            .filter(part -> part != chosen.get().activity())
                            .toList(),
                    outer,
                    label);
        });
    }

    /** A scope that has faulted skips its termination handler, so termination must be able to find it in that state. */
    private int rethrow(Thrown thrown, Context handling) {
        if (scope.handlers().termination().isEmpty()) {
            return escapes.state(thrown);
        }
        int state =
                handling.begin("rethrow", "passes the fault on", scope.header().position());
        strand.edge(state, "rethrow", escapes.state(thrown));
        return state;
    }

    private Handler handler(Handlers.Catch chosen, Context handling) {
        Handler handler = handlers.get(chosen.activity());
        if (handler == null) {
            Caught caught =
                    new Caught(outer.instance(), chosen.activity().header().position());
            Names inner = names.withVariables(chosen.variable().stream().toList(), strand);
            int done = complete(outer.checkpoint(afterFault), false, label -> {});
            handler = new Handler(
                    Activities.translate(chosen.activity(), handling.with(inner).with(caught), done), caught, inner);
            handlers.put(chosen.activity(), handler);
        }
        return handler;
    }

    /** A fault in a termination handler goes no further. */
    @Override
    public int onStop() {
        if (unwinding == Machine.ERROR) {
            int after = release(outer.frame().onStop());
            Context handling = outer.inHandler(this, thrown -> after);
            unwinding = scope.handlers().termination().isPresent()
                    ? Activities.translate(scope.handlers().termination().get(), handling, after)
                    : compensation.compensateInside(Optional.empty(), handling, after);
        }
        return unwinding;
    }
}
