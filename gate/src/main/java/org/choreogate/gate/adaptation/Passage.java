package org.choreogate.gate.adaptation;

import static org.choreogate.gate.adaptation.Blocks.catching;
import static org.choreogate.gate.adaptation.Blocks.copy;
import static org.choreogate.gate.adaptation.Blocks.fault;
import static org.choreogate.gate.adaptation.Blocks.forget;
import static org.choreogate.gate.adaptation.Blocks.held;
import static org.choreogate.gate.adaptation.Blocks.inMessage;
import static org.choreogate.gate.adaptation.Blocks.operationOf;
import static org.choreogate.gate.adaptation.Blocks.raise;
import static org.choreogate.gate.adaptation.Blocks.scope;
import static org.choreogate.gate.adaptation.Blocks.skip;
import static org.choreogate.gate.adaptation.Blocks.whole;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Variable;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.monitor.Directory;

/** The activities that stand for the advice of one join point, at one activity of a process. */
final class Passage {
    private static final String REQUEST = Guards.variable(Aspect.REQUEST);
    private static final String RESPONSE = Guards.variable(Aspect.RESPONSE);

    /** Never written, so that the content of what advice sends is unknown. */
    private static final String OTHER = Guards.variable("message");

    private final Weaver weaver;
    private final BpelProcess process;
    private final JoinPoint point;
    private final Message message;
    private final Guards guards;
    private final Reminders reminders;
    private final Header header;

    /** The faults by which advice skips the rest of the request's way, and those by which it skips all. */
    private final Set<QName> answered = new LinkedHashSet<>();

    private final Set<QName> ended = new LinkedHashSet<>();

    private enum Side {
        CALLER,
        /** The provider goes on without the open client's message, or has replied to it. */
        PROVIDER,
        /** The provider needs the open client's message to go on. */
        WAITING_PROVIDER
    }

    Passage(Weaver weaver, BpelProcess process, JoinPoint point, Message message) {
        this.weaver = weaver;
        this.process = process;
        this.point = point;
        this.message = message;
        guards = new Guards(weaver.directory, point.operation());
        reminders = weaver.reminders(point);
        header = Header.at(reminders.position());
    }

    Activity ofCaller(Activity.Invoke invoke) {
        List<Activity> outward = steps(point.onRequest(), Side.CALLER);
        outward.addAll(passing());
        outward.add(passOn(Rewriting.unlinked(invoke.header()), message.partnerLink(), message.operation()));
        List<Activity> all = new ArrayList<>(reminders.test());
        all.addAll(List.of(load(REQUEST), catching(header, answered, List.of(), outward)));
        all.addAll(steps(point.afterwards(), Side.CALLER));
        all.add(Blocks.assign(
                header,
                invoke.response().stream()
                        .map(binding -> copy(header, inMessage(RESPONSE, binding), whole(binding.variable())))
                        .toList()));
        return withMessages(all, point.aspects());
    }

    /** The provider has the request as it is after all transformations, so then nothing is known of the original. */
    Optional<Activity> ofRequest(boolean isAwaited) {
        List<Activity> all = steps(point.onRequest(), isAwaited ? Side.WAITING_PROVIDER : Side.PROVIDER);
        if (!message.operation().hasReply()) {
            all.addAll(steps(point.afterwards(), Side.PROVIDER));
        }
        if (!all.isEmpty() && point.advice().noneMatch(Advice.Transform.class::isInstance)) {
            all.add(0, load(REQUEST));
        }
        // The provider goes on with the message in any case, so that counts.
        List<Activity> counted = new ArrayList<>();
        all.addAll(0, reminders.test());
        if (!all.isEmpty()) {
            counted.add(withMessages(all, point.onRequest()));
        }
        counted.addAll(reminders.step());
        Header early = new Header(
                Optional.of(Header.ADVICE_ON_ARRIVAL), header.position(), List.of(), Optional.empty(), true, List.of());
        return counted.isEmpty() ? Optional.empty() : Optional.of(new Activity.Sequence(early, counted));
    }

    Optional<Activity> ofReply() {
        List<Activity> all = steps(point.afterwards(), Side.PROVIDER);
        all.add(0, load(RESPONSE));
        return point.afterwards().isEmpty() ? Optional.empty() : Optional.of(withMessages(all, List.of()));
    }

    private List<Activity> steps(List<Aspect> aspects, Side side) {
        List<Activity> steps = new ArrayList<>();
        for (Aspect aspect : aspects) {
            Header at = Header.at(aspect.position());
            List<Activity> advice = new ArrayList<>();
            aspect.adaptation().advice().forEach(step -> add(step, aspect, side, advice));
            Activity all = new Activity.Sequence(at, advice);
            steps.add(reminders.ifCued(
                    aspect,
                    aspect.adaptation()
                            .pointcut()
                            .condition()
                            .<Activity>map(text -> new Activity.If(
                                    at,
                                    List.of(new Activity.If.Branch(guards.of(aspect, text), all)),
                                    Optional.empty()))
                            .orElse(all)));
        }
        return steps;
    }

    private void add(Advice advice, Aspect aspect, Side side, List<Activity> steps) {
        Header at = Header.at(aspect.position());
        boolean isAfter = aspect.adaptation().isAfter();
        if (advice instanceof Advice.Notify notify) {
            steps.add(send(notify.to(), List.of(), at, new Activity.Empty(at)));
        } else if (advice instanceof Advice.Transform) {
            steps.add(forget(isAfter ? RESPONSE : REQUEST, at));
        } else if (advice instanceof Advice.Call call) {
            QName failed = fault("its " + operation() + " refused, because the call of " + aspect.name() + " fails");
            // An open service answers with any content anyway, and a test that plays it must know where that goes.
            boolean isPassedOn = call.answers()
                    && call.answerStylesheet().isEmpty()
                    && listing(call.to()).receivers().isEmpty();
            steps.add(send(
                    call.to(),
                    isPassedOn ? held(RESPONSE) : List.of(),
                    at,
                    side == Side.CALLER ? raise(failed, at) : skip(failed, ended, at)));
            if (call.answers() && !isPassedOn) {
                steps.add(forget(RESPONSE, at));
            }
        }
        if (!advice.diverts() || (isAfter && advice instanceof Advice.Call)) {
            return;
        }
        if (side == Side.CALLER) {
            divertFromCaller(advice, aspect, steps);
        } else if (side == Side.WAITING_PROVIDER
                && !(advice instanceof Advice.Refuse
                        && (aspect.condition().isPresent()
                                || reminders.barring(true).contains(aspect)))) {
            // A client that is refused knows it, and can send another message. Any other thinks that it has done its
            // part.
            steps.add(hang(operation(), aspect));
        } else {
            steps.add(skip(fault("a message " + operation() + " taken away by " + aspect.name()), ended, at));
        }
    }

    /** The caller has sent the message whatever becomes of it, and has initiated its correlation sets by that. */
    private void divertFromCaller(Advice advice, Aspect aspect, List<Activity> steps) {
        Header at = Header.at(aspect.position());
        String its = "its " + operation();
        if (advice instanceof Advice.Reroute || advice instanceof Advice.Call) {
            steps.addAll(passing());
        } else {
            steps.addAll(weaver.strangers.missed(process, message.partnerLink(), aspect.position()));
        }
        if (advice instanceof Advice.Reroute reroute) {
            Directory.Listing target = listing(new Endpoint(reroute.service(), operation()));
            Map<String, Fault> faults = new LinkedHashMap<>();
            Stream.concat(message.operation().faults().stream(), operationOf(target).faults().stream())
                    .forEach(fault -> faults.putIfAbsent(fault.name().getLocalPart(), fault));
            steps.add(passOn(
                    at,
                    weaver.linkTo(target, process),
                    new Operation(operation(), message.operation().hasReply(), List.copyOf(faults.values()))));
            steps.add(skip(fault(its + " rerouted by " + aspect.name()), answered, at));
            return;
        }
        if (!aspect.adaptation().isAfter()) {
            steps.add(passOn(at, weaver.linkTo(aspect, process), new Operation(operation(), false, List.of())));
        }
        if (advice instanceof Advice.Refuse refuse) {
            QName refused = fault(its + " refused by " + aspect.name());
            Activity raised = refuse.fault()
                    .flatMap(name -> message.operation().faults().stream()
                            .filter(fault -> fault.name().getLocalPart().equals(name))
                            .findFirst())
                    .<Activity>map(fault -> new Activity.Throw(at, fault))
                    .orElseGet(() -> raise(refused, at));
            // Engines differ on whether a process learns that its one-way message has failed.
            steps.add(
                    message.operation().hasReply()
                            ? raised
                            : new Activity.If(
                                    at,
                                    List.of(new Activity.If.Branch(
                                            Guards.opaque("the engine reports the refusal", aspect.position()),
                                            raised)),
                                    Optional.of(skip(fault(its + " lost to " + aspect.name()), ended, at))));
        } else if (advice instanceof Advice.Call) {
            steps.add(skip(fault(its + " answered by " + aspect.name()), answered, at));
        } else if (message.operation().hasReply()) {
            steps.add(hang("the reply to " + operation(), aspect));
        } else {
            steps.add(skip(fault(its + " dropped by " + aspect.name()), ended, at));
        }
    }

    private List<Activity> passing() {
        return Stream.concat(
                        reminders.step().stream(),
                        weaver.strangers.reached(process, message.partnerLink(), header.position()).stream())
                .toList();
    }

    private Activity passOn(Header at, String link, Operation operation) {
        return new Activity.Invoke(
                at,
                new Message(link, operation, message.exchange(), held(REQUEST), message.correlations(), at.position()),
                operation.hasReply() ? held(RESPONSE) : List.of());
    }

    private Activity send(Endpoint to, List<Message.Binding> reply, Header at, Activity ifFailed) {
        Directory.Listing target = listing(to);
        Message sent = new Message(
                weaver.linkTo(target, process),
                operationOf(target),
                Optional.empty(),
                held(OTHER),
                List.of(),
                at.position());
        return scope(at, List.of(), List.of(), Optional.of(ifFailed), new Activity.Invoke(at, sent, reply));
    }

    private Activity hang(String awaited, Aspect aspect) {
        Message never = new Message(
                weaver.silenceOf(aspect, process),
                new Operation(awaited, false, List.of()),
                Optional.empty(),
                List.of(),
                List.of(),
                aspect.position());
        return new Activity.Receive(Header.at(aspect.position()), never, false);
    }

    private Directory.Listing listing(Endpoint target) {
        return weaver.directory.find(target).orElseThrow();
    }

    private String operation() {
        return message.operation().name();
    }

    /** @param flagged the adaptations whose flags are needed in here alone */
    private Activity withMessages(List<Activity> steps, List<Aspect> flagged) {
        List<Variable> variables = Stream.of(Aspect.REQUEST, Aspect.RESPONSE)
                .map(name -> new Variable(
                        Guards.variable(name),
                        guards.message(name)
                                .map(type -> new DataType(DataType.Kind.MESSAGE, type.name(), type.soleElement())),
                        Optional.of(new Copy.Unknown()),
                        header.position()))
                .collect(Collectors.toCollection(ArrayList::new));
        variables.add(new Variable(OTHER, Optional.empty(), Optional.of(new Copy.Unknown()), header.position()));
        variables.addAll(reminders.flags(flagged));
        return catching(header, ended, variables, steps);
    }

    private Activity load(String variable) {
        return Blocks.assign(
                header,
                message.content().stream()
                        .map(binding -> copy(header, whole(binding.variable()), inMessage(variable, binding)))
                        .toList());
    }
}
