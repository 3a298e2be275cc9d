package org.choreogate.translator.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.model.Wire;
import org.choreogate.translator.plan.Count;
import org.choreogate.translator.plan.Outline;

/** The places that a deployment's conditions depend on, through copies and messages, and the values that they hold. */
public final class Slice {
    private static final ValueTypes UNTYPED = (variable, steps) -> ValueTypes.ValueType.UNKNOWN;

    private final List<Place> places = new ArrayList<>();
    private final IdentityHashMap<Variable, Holder> variables = new IdentityHashMap<>();
    private final Map<Content, Holder> messages = new HashMap<>();
    private final Map<BpelProcess, Map<String, List<BpelProcess>>> providers = new HashMap<>();
    private final Map<BpelProcess, List<Holder>> declared = new HashMap<>();
    private final List<Formula> formulas = new ArrayList<>();
    private final IdentityHashMap<Activity, List<Formula>> loopTests = new IdentityHashMap<>();
    private final IdentityHashMap<Activity, Range> ranges = new IdentityHashMap<>();
    private final Map<Holder, Range> counters = new LinkedHashMap<>();
    private final Map<List<Object>, Integer> boundsInUse = new HashMap<>();
    private final LongLoops longLoops = new LongLoops();

    /** The requests or the replies of one operation of a process. */
    public record Content(BpelProcess provider, String operation, boolean isReply) {}

    public Slice(Deployment deployment) {
        for (Wire wire : deployment.wires()) {
            providers
                    .computeIfAbsent(wire.caller(), key -> new HashMap<>())
                    .computeIfAbsent(wire.callerLink(), key -> new ArrayList<>(1))
                    .add(wire.provider());
            providers
                    .computeIfAbsent(wire.provider(), key -> new HashMap<>())
                    .computeIfAbsent(wire.providerLink(), key -> new ArrayList<>(1));
        }
        deployment.processes().forEach(process -> new Walk(process).visit(process.root(), new Lexical<>()));
        for (int i = 0; i < places.size(); i++) {
            Place place = places.get(i);
            place.holder.writes.forEach(write -> write.sourceOf(place).ifPresent(place.sources::add));
        }
        Map<Place, Range> counted = new LinkedHashMap<>();
        counters.forEach((holder, range) -> holder.places.values().forEach(place -> counted.put(place, range)));
        Domains.solve(places, formulas, counted, () -> countedFurther(deployment));
    }

    private Set<Place> countedFurther(Deployment deployment) {
        Set<Place> further = longLoops.choose(deployment.wires());
        ranges.forEach((loop, range) -> {
            if (mostRounds(loop) > Range.MOST_ROUNDS) {
                further.addAll(
                        holder(((Activity.ForEach) loop).counter()).places.values());
            }
        });
        return further;
    }

    /** How often a loop can run its body. For a loop over a counter, that is a guess from the counter's values. */
    public Count rounds(Activity loop) {
        Range range = ranges.get(loop);
        List<Range.Span> spans = range == null ? List.of() : range.spans(mostRounds(loop));
        if (range != null && !spans.isEmpty()) {
            long most = spans.stream().mapToLong(Range.Span::rounds).max().orElseThrow();
            return Count.of(most, range.places().isEmpty());
        }
        long values = loopTests.getOrDefault(loop, List.of()).stream()
                .flatMap(formula -> formula.places().values().stream())
                .filter(place -> place.sources.stream().anyMatch(Source.Computed.class::isInstance))
                .mapToLong(place -> place.domain.stream().filter(Value::isExact).count())
                .max()
                .orElse(0);
        return Count.of(Math.max(values, Count.REPEATEDLY.times()), false);
    }

    /** Whether a condition depends on a variable of this name in the process. */
    public boolean steers(BpelProcess process, String variable) {
        return declared.getOrDefault(process, List.of()).stream()
                .anyMatch(holder -> holder.name().equals(variable) && !holder.places.isEmpty());
    }

    /** Every content that such a message can have. */
    public List<Payload> payloads(Content content) {
        List<Place> carried = holder(content).map(Payload::placesOf).orElse(List.of());
        return Valuations.of(carried).stream()
                .map(values -> new Payload(
                        carried.stream().map(Valuations.lookup(values)).toList()))
                .toList();
    }

    int mostRounds(Activity loop) {
        return longLoops.mostRounds(loop);
    }

    Holder holder(Variable variable) {
        return Objects.requireNonNull(variables.get(variable));
    }

    Optional<Holder> holder(Content content) {
        return Optional.ofNullable(messages.get(content));
    }

    /** Whether several loops with these bounds talk to other processes, and so must agree on their number of rounds. */
    boolean sharesBounds(BpelProcess process, Activity.ForEach loop) {
        return boundsInUse.getOrDefault(boundsOf(process, loop), 0) > 1;
    }

    private static List<Object> boundsOf(BpelProcess process, Activity.ForEach loop) {
        return List.of(process, loop.first().term(), loop.last().term());
    }

    /** Collects the tests and the writes of one process. */
    private final class Walk {
        private final BpelProcess process;
        private final Map<String, List<BpelProcess>> wired;
        /** The partner link of each message to or from another process, in the order of the text. */
        private final List<String> wiredMessages = new ArrayList<>();

        Walk(BpelProcess process) {
            this.process = process;
            this.wired = providers.getOrDefault(process, Map.of());
        }

        void visit(Activity activity, Lexical<Holder> names) {
            activity.header().sources().forEach(source -> source.condition()
                    .ifPresent(condition -> test(condition, names)));
            if (activity instanceof Activity.Scope scope) {
                visitInside(scope, declare(scope.declarations().variables(), names));
                return;
            }
            if (activity instanceof Activity.ForEach loop) {
                visitLoop(loop, names);
                return;
            }
            Outline.inboundMessages(activity).forEach(message -> receive(message, names));
            if (activity instanceof Activity.Assign assign) {
                assign.copies().forEach(copy -> write(copy, names));
            } else if (activity instanceof Activity.Invoke invoke) {
                Message request = invoke.request();
                count(request);
                for (BpelProcess provider : wired.getOrDefault(request.partnerLink(), List.of())) {
                    pack(
                            request.content(),
                            new Content(provider, request.operation().name(), false),
                            names);
                    unpack(
                            invoke.response(),
                            new Content(provider, request.operation().name(), true),
                            names);
                }
            } else if (activity instanceof Activity.Reply reply && reply.fault().isEmpty()) {
                pack(
                        reply.message().content(),
                        new Content(process, reply.message().operation().name(), true),
                        names);
            } else if (activity instanceof Activity.If choice) {
                choice.branches().forEach(branch -> test(branch.condition(), names));
            } else if (activity instanceof Activity.While loop) {
                loopTests.put(loop, test(loop.condition(), names));
            } else if (activity instanceof Activity.RepeatUntil loop) {
                loopTests.put(loop, test(loop.condition(), names));
            }
            int before = wiredMessages.size();
            activity.children().forEach(child -> visit(child, names));
            if (loopTests.containsKey(activity)) {
                List<Place> tested = loopTests.get(activity).stream()
                        .flatMap(test -> test.places().values().stream())
                        .toList();
                longLoops.add(new LongLoops.Loop(activity, process, linksSince(before), tested, Optional.empty()));
            }
        }

        private Set<String> linksSince(int before) {
            return Set.copyOf(wiredMessages.subList(before, wiredMessages.size()));
        }

        private void visitLoop(Activity.ForEach loop, Lexical<Holder> names) {
            Lexical<Holder> inner = declare(List.of(loop.counter()), names);
            Range.of(loop, names::find).ifPresent(range -> {
                ranges.put(loop, range);
                counters.put(holder(loop.counter()), range);
                formulas.addAll(List.of(range.first(), range.last()));
            });
            int before = wiredMessages.size();
            visit(loop.body(), inner);
            Range known = ranges.get(loop);
            if (known != null) {
                longLoops.add(
                        new LongLoops.Loop(loop, process, linksSince(before), known.places(), Optional.of(known)));
            }
            if (wiredMessages.size() > before) {
                boundsInUse.merge(boundsOf(process, loop), 1, Integer::sum);
            }
        }

        private void visitInside(Activity.Scope scope, Lexical<Holder> names) {
            Handlers handlers = scope.handlers();
            visit(scope.body(), names);
            for (Handlers.OnEvent event : handlers.events()) {
                Lexical<Holder> inner = declare(event.scope().declarations().variables(), names);
                receive(event.message(), inner);
                visitInside(event.scope(), inner);
            }
            handlers.alarms().forEach(alarm -> visit(alarm.scope(), names));
            handlers.catches()
                    .forEach(handler -> visit(
                            handler.activity(),
                            declare(handler.variable().stream().toList(), names)));
            Stream.of(handlers.catchAll(), handlers.compensation(), handlers.termination())
                    .flatMap(Optional::stream)
                    .forEach(handler -> visit(handler, names));
        }

        private Lexical<Holder> declare(List<Variable> locals, Lexical<Holder> outer) {
            Map<String, Holder> own = new HashMap<>();
            for (Variable variable : locals) {
                own.put(
                        variable.name(),
                        variables.computeIfAbsent(variable, key -> new Holder(variable, process.valueTypes(), places)));
            }
            Lexical<Holder> names = outer.with(own);
            declared.computeIfAbsent(process, key -> new ArrayList<>()).addAll(own.values());
            DataSteps.initialisers(locals).forEach(copy -> write(copy, names));
            return names;
        }

        private void write(Copy copy, Lexical<Holder> names) {
            Write.of(copy, names::find).ifPresent(write -> write.holder().writes.add(write));
        }

        private List<Formula> test(Expression condition, Lexical<Holder> names) {
            List<Formula> tests = Condition.of(condition.term()).tests().stream()
                    .flatMap(term -> Formula.of(term, true, names::find).stream())
                    .toList();
            for (Formula formula : tests) {
                for (Place place : formula.places().values()) {
                    place.readers++;
                    place.isTested = true;
                    if (formula.term() instanceof Term.Read) {
                        place.compareWithFalse();
                    }
                }
            }
            formulas.addAll(tests);
            return tests;
        }

        private void count(Message message) {
            if (wired.containsKey(message.partnerLink())) {
                wiredMessages.add(message.partnerLink());
            }
        }

        private void receive(Message message, Lexical<Holder> names) {
            count(message);
            unpack(message.content(), new Content(process, message.operation().name(), false), names);
        }

        private void pack(List<Message.Binding> bindings, Content content, Lexical<Holder> names) {
            bind(bindings, content, names, Write::packing);
        }

        private void unpack(List<Message.Binding> bindings, Content content, Lexical<Holder> names) {
            bind(bindings, content, names, Write::unpacking);
        }

        private void bind(List<Message.Binding> bindings, Content content, Lexical<Holder> names, Binder binder) {
            for (Message.Binding binding : bindings) {
                Holder variable = names.find(binding.variable());
                if (variable != null) {
                    Write write = binder.bind(
                            binding,
                            variable,
                            messages.computeIfAbsent(content, key -> new Holder(null, UNTYPED, places)));
                    write.holder().writes.add(write);
                }
            }
        }
    }

    private interface Binder {
        Write bind(Message.Binding binding, Holder variable, Holder message);
    }
}
