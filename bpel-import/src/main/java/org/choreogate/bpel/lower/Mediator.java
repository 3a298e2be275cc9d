package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.lower.Expressions.Written;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Timer;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.XmlElement;

/**
 * An Oracle Mediator's routing plan as a process. Each message starts an instance, which applies every rule whose
 * filter holds. A caller that waits gets its reply when the sequential rules are through, or a fault if the
 * filters kept every rule that answers from applying.
 */
public final class Mediator {
    private static final String IN = "in";
    private static final QName UNANSWERED = new QName("http://schemas.oracle.com/mediator/faults", "mediatorFault");
    private static final List<Message.Binding> INCOMING = List.of(new Message.Binding(Optional.empty(), IN));

    /** {@code $in.part/root/child} begins above the part's element, where BPEL would begin at it. */
    private static final Pattern ROOT_STEP = Pattern.compile("(\\$in\\.[\\w.-]++)/[\\w.:-]++(?![\\[(])");

    private final Definitions definitions;
    private final Expressions expressions;
    private final PartnerLink service;
    private final Map<String, Link> links = new LinkedHashMap<>();
    private final Variable answered;
    private final Set<Deployment.Unchecked> unchecked = new LinkedHashSet<>();

    private Mediator(Document plan, PartnerLink service, List<PartnerLink> references, Definitions definitions) {
        this.definitions = definitions;
        this.expressions = new Expressions(plan.root(), definitions);
        this.service = service;
        this.answered = Steps.flag("a rule has answered", plan.root().position());
        add(new Link(service, Link.Kind.DECLARED, "", ""));
        references.forEach(reference -> add(new Link(reference, Link.Kind.DECLARED, "", "")));
    }

    /** @param service the link on which it is called, and calls back */
    public static Party lower(
            QName name,
            Document plan,
            PartnerLink service,
            List<PartnerLink> references,
            Definitions definitions,
            ValueTypes valueTypes) {
        Mediator mediator = new Mediator(plan, service, references, definitions);
        List<Activity.Pick.OnMessage> routes = new ArrayList<>();
        for (XmlElement entry : plan.root().children()) {
            boolean handler =
                    entry.localName().equals("operation") || entry.localName().equals("eventHandler");
            if (handler && !rules(entry).isEmpty()) {
                routes.add(mediator.route(entry));
            }
        }
        Header header = Header.at(plan.root().position());
        Variable incoming = new Variable(IN, Optional.empty(), Optional.empty(), header.position());
        Activity.Scope root = new Activity.Scope(
                header,
                new Declarations(
                        mediator.links.values().stream().map(Link::declaration).toList(),
                        List.of(incoming, mediator.answered),
                        List.of(),
                        List.of()),
                Handlers.NONE,
                false,
                false,
                routes.isEmpty()
                        ? new Activity.Empty(header)
                        : new Activity.Pick(header, List.copyOf(routes), List.of(), true));
        return new Party(
                new BpelProcess(name, false, true, root, valueTypes),
                plan,
                definitions,
                Collections.unmodifiableMap(mediator.links),
                List.copyOf(mediator.unchecked),
                List.of());
    }

    private String add(Link link) {
        links.putIfAbsent(link.name(), link);
        return link.name();
    }

    private Activity.Pick.OnMessage route(XmlElement entry) {
        Position at = entry.position();

        Optional<QName> event = entry.reference("event");
        Operation operation = event.map(name -> new Operation(name.getLocalPart(), false, List.of()))
                .orElseGet(() -> operation(service.myPortType(), entry.token("name"), answers(entry)));
        String link = event.map(name -> add(Messages.eventLink(name, true, at))).orElse(service.name());
        Message request = Steps.message(link, operation, INCOMING, at);
        List<Activity> sequential = new ArrayList<>();
        List<Activity> parallel = new ArrayList<>();
        for (XmlElement rule : rules(entry)) {
            boolean queued = rule.token("executionType").equals("queued")
                    || rule.token("executionType").equals("parallel");
            (queued ? parallel : sequential).add(rule(rule, request, rules(entry)));
        }
        if (operation.hasReply()) {
            Activity reply =
                    new Activity.Reply(Header.at(at), Steps.message(link, operation, List.of(), at), Optional.empty());
            boolean certain = !answers(entry)
                    || rules(entry).stream()
                            .anyMatch(rule ->
                                    answers(rule) && rule.child("condition").isEmpty());
            sequential.add(
                    certain
                            ? reply
                            : Steps.when(Steps.valueOf(answered, at), reply, Optional.of(Steps.fail(UNANSWERED, at))));
        }
        if (!parallel.isEmpty()) {
            sequential.add(new Activity.Flow(Header.at(at), List.of(), List.copyOf(parallel)));
        }
        return new Activity.Pick.OnMessage(request, Steps.inOrder(sequential, at));
    }

    private static List<XmlElement> rules(XmlElement entry) {
        return entry.grandchildren("switch", "case");
    }

    private static boolean answers(XmlElement element) {
        return !element.find("reply").isEmpty() || !element.find("echo").isEmpty();
    }

    /** A default rule applies when no other does. */
    private Activity rule(XmlElement rule, Message request, List<XmlElement> all) {
        List<Activity> steps = new ArrayList<>();
        rule.children("action").forEach(action -> steps.add(actions(action, request, true)));
        Activity activity = Steps.inOrder(steps, rule.position());
        if (Names.flag(rule, "defaultRule", false)) {
            for (XmlElement other : all) {
                Optional<Expression> filter = filter(other);
                activity =
                        filter.isEmpty() ? activity : Steps.when(Steps.not(filter.get()), activity, Optional.empty());
            }
            return activity;
        }
        Optional<Expression> filter = filter(rule);
        return filter.isEmpty() ? activity : Steps.when(filter.get(), activity, Optional.empty());
    }

    private Optional<Expression> filter(XmlElement rule) {
        return rule.child("condition").map(condition -> {
            String text = Written.in(condition, "expression")
                    .orElse(Written.of(condition))
                    .text();
            Written belowParts = new Written(ROOT_STEP.matcher(text).replaceAll("$1"), condition);
            return new Expression(
                    text, expressions.read(belowParts, Context.TOP).term(), condition.position());
        });
    }

    /** @param first whether the incoming message is still the one that started the instance */
    private Activity actions(XmlElement parent, Message request, boolean first) {
        boolean unchanged = first
                && parent.child("transform").isEmpty()
                && parent.child("assign").isEmpty();
        List<Activity> steps = new ArrayList<>();
        for (XmlElement action : parent.children()) {
            Position at = action.position();
            switch (action.localName()) {
                case "invoke", "forward" -> steps.add(invoke(action, request, unchanged));
                case "raise" ->
                    action.reference("event")
                            .ifPresent(event -> steps.add(send(Steps.oneWay(
                                    add(Messages.eventLink(event, false, at)), event.getLocalPart(), at))));
                case "reply", "echo", "callback", "throw" -> steps.add(answer(action, parent, request));
                case "transform", "assign", "validate" -> {}
                default ->
                    unchecked.add(new Deployment.Unchecked(
                            "The routing action <" + action.localName() + "> is unknown.", at));
            }
        }
        return Steps.inOrder(steps, parent.position());
    }

    private Activity answer(XmlElement action, XmlElement parent, Message request) {
        Position at = action.position();
        if (!request.operation().hasReply() || action.localName().equals("callback")) {
            Optional<String> name = Names.of(action, "operation").or(() -> soleOperation(service.partnerPortType()));
            return name.map(found -> send(Steps.oneWay(service.name(), found, at)))
                    .orElse(new Activity.Empty(Header.at(at)));
        }
        if (!parent.localName().equals("onFault")) {
            return Steps.set(answered, true, at);
        }
        Set<String> named = action.attributes().values().stream()
                .map(value -> action.qualify(value).getLocalPart())
                .collect(Collectors.toSet());
        List<Fault> faults = request.operation().faults();
        QName fault = Stream.concat(
                        faults.stream()
                                .filter(declared ->
                                        named.contains(declared.name().getLocalPart())),
                        faults.stream())
                .map(Fault::name)
                .findFirst()
                .orElse(UNANSWERED);
        Message message = Steps.message(request.partnerLink(), request.operation(), List.of(), at);
        return Steps.inOrder(
                List.of(
                        new Activity.Reply(Header.at(at), message, Optional.of(fault)),
                        new Activity.Exit(Header.at(at))),
                at);
    }

    private Activity invoke(XmlElement invoke, Message request, boolean unchanged) {
        Position at = invoke.position();
        String reference = invoke.token("reference");
        add(new Link(
                new PartnerLink(
                        reference,
                        Optional.empty(),
                        invoke.child("onCallback").isPresent(),
                        true,
                        Optional.empty(),
                        Optional.empty(),
                        at),
                Link.Kind.DECLARED,
                "",
                ""));
        PartnerLink link = Objects.requireNonNull(links.get(reference)).declaration();
        Operation operation = operation(
                link.partnerPortType(),
                invoke.token("operation"),
                invoke.child("onReply").isPresent());
        List<Activity> steps = new ArrayList<>();
        steps.add(send(Steps.message(reference, operation, unchanged ? INCOMING : List.of(), at)));
        invoke.children("onReply").forEach(handler -> steps.add(actions(handler, request, false)));
        List<Activity.Pick.OnMessage> callbacks = new ArrayList<>();
        List<Activity.Pick.OnAlarm> timeouts = new ArrayList<>();
        for (XmlElement handler : invoke.children("onCallback")) {
            Message callback = Steps.oneWay(reference, handler.token("operation"), handler.position());
            callbacks.add(new Activity.Pick.OnMessage(callback, actions(handler, request, false)));
        }
        for (XmlElement handler : invoke.children("onTimeout")) {
            timeouts.add(new Activity.Pick.OnAlarm(
                    new Timer(Optional.empty(), handler.position()), actions(handler, request, false)));
        }
        if (!callbacks.isEmpty()) {
            steps.add(new Activity.Pick(Header.at(at), List.copyOf(callbacks), List.copyOf(timeouts), false));
        }
        List<Handlers.Catch> catches = new ArrayList<>();
        for (XmlElement handler : invoke.children("onFault")) {
            String type = handler.qualify(handler.token("type")).getLocalPart();
            operation.faults().stream()
                    .filter(fault -> fault.name().getLocalPart().equals(type)
                            && !handler.children().isEmpty())
                    .forEach(fault -> catches.add(new Handlers.Catch(
                            Optional.of(fault.name()), Optional.empty(), actions(handler, request, false))));
        }
        Activity body = Steps.inOrder(steps, at);
        return catches.isEmpty() ? body : Steps.catching(catches, body);
    }

    private static Activity send(Message message) {
        return new Activity.Invoke(Header.at(message.position()), message, List.of());
    }

    private Operation operation(Optional<QName> portType, String name, boolean hasReplyIfUnknown) {
        return Types.operation(portType, name, definitions).orElse(new Operation(name, hasReplyIfUnknown, List.of()));
    }

    private Optional<String> soleOperation(Optional<QName> portType) {
        return portType.flatMap(definitions::portType)
                .flatMap(type -> type.operations().stream().findFirst())
                .map(operation -> operation.name());
    }
}
