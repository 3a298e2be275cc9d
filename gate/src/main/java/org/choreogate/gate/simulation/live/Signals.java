package org.choreogate.gate.simulation.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Position;
import org.choreogate.gate.result.Step;
import org.choreogate.gate.simulation.run.Happening;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.run.Stage;
import org.choreogate.gate.simulation.run.Transition;
import org.choreogate.gate.simulation.soap.Catalogue;
import org.choreogate.gate.simulation.soap.SoapOperation;
import org.choreogate.translator.map.Detail;

/** The moves of a conversation that an open partner takes part in. All others are hidden inside the service. */
public final class Signals {
    final Stage stage;
    private final Map<Move, Signal> signals = new HashMap<>();
    private final Map<Signal, List<Move>> moves = new LinkedHashMap<>();

    private final Map<List<Object>, SoapOperation> callbacks = new HashMap<>();

    public Signals(Stage stage, Catalogue catalogue) {
        this.stage = stage;
        for (Move move : stage.moves()) {
            move.handled
                    .filter(Detail.Handled::isOpen)
                    .ifPresent(step -> catalogue.of(step).ifPresent(operation -> {
                        boolean isFromService = step.act() == Detail.Act.SEND || step.act() == Detail.Act.ANSWER;
                        boolean isRequest = step.act() == Detail.Act.SEND || step.act() == Detail.Act.TAKE;
                        Signal signal = new Signal(
                                operation,
                                isFromService,
                                isRequest
                                        ? Step.Kind.REQUEST
                                        : step.fault().isPresent() ? Step.Kind.FAULT : Step.Kind.RESPONSE,
                                step.fault()
                                        .map(fault -> operation.detailOf(fault.getLocalPart()))
                                        .orElse(""));
                        signals.put(move, signal);
                        if (isFromService && isRequest && operation.service.callback()) {
                            callbacks.putIfAbsent(List.of(step.process(), step.link()), operation);
                        }
                        moves.computeIfAbsent(signal, key -> new ArrayList<>()).add(move);
                    }));
        }
    }

    public Stream<Transition> transitions() {
        return signals.keySet().stream().flatMap(move -> move.transition.stream());
    }

    /** The operation of the first request that a client must send in the run, and that no WSDL describes. */
    public Optional<String> undescribed(List<Move> run) {
        return run.stream()
                .filter(move -> !signals.containsKey(move))
                .flatMap(move -> move.handled.stream())
                .filter(step -> step.isOpen() && step.act() == Detail.Act.TAKE)
                .map(step -> step.message().operation().name())
                .findFirst();
    }

    Optional<Signal> of(Move move) {
        return Optional.ofNullable(signals.get(move));
    }

    Set<Signal> all() {
        return moves.keySet();
    }

    List<Move> moves(Signal signal) {
        return moves.getOrDefault(signal, List.of());
    }

    /** An activity that handles the message or, if the model has none, its request. */
    Optional<Detail.Handled> activity(Signal signal) {
        return Stream.of(signal, signal.request())
                .flatMap(each -> moves(each).stream())
                .flatMap(move -> move.handled.stream())
                .findFirst();
    }

    /** The operation by which a process calls back on the link on which it takes a request. */
    Optional<SoapOperation> callbackOf(Detail.Handled taker) {
        return Optional.ofNullable(callbacks.get(List.of(taker.process(), taker.link())));
    }

    Position position(Signal signal) {
        return activity(signal)
                .map(step -> step.message().position())
                .orElse(stage.conversation.entries().outlines().get(0).process().position());
    }

    /** The message in the user's words, also if this conversation has no such one. */
    Step step(Signal signal) {
        Optional<Detail.Handled> activity = activity(signal);
        String process = activity.map(step -> step.process().toString()).orElse(stage.name());
        String partner = activity.map(Detail.Handled::link)
                .orElse(signal.operation().service.name());
        return new Step(
                signal.isFromService() ? process : partner,
                signal.isFromService() ? partner : process,
                signal.operation().name(),
                signal.kind());
    }

    Happening happening(Signal signal) {
        return new Happening(step(signal).sentence(), Optional.of(position(signal)), Optional.of(step(signal)));
    }
}
