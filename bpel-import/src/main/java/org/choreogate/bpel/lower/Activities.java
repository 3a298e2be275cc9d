package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Expressions.Written;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Timer;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** Reads the standard's activities, in the spelling of any dialect. */
final class Activities {
    /** The standard's elements that stand beside activities without being one. */
    private static final Set<String> OTHER_CHILDREN = Set.of(
            "documentation",
            "extensions",
            "import",
            "partnerLinks",
            "partners",
            "messageExchanges",
            "variables",
            "containers",
            "correlationSets",
            "faultHandlers",
            "compensationHandler",
            "terminationHandler",
            "eventHandlers",
            "targets",
            "sources",
            "target",
            "source",
            "joinCondition",
            "links",
            "condition",
            "elseif",
            "else",
            "for",
            "until",
            "repeatEvery",
            "correlations",
            "fromParts",
            "fromPart",
            "iterator",
            "startCounterValue",
            "finalCounterValue",
            "completionCondition");

    /** How many members a BPEL4Chor participant set is given: the fewest that can get in each other's way. */
    private static final int SET_SIZE = 2;

    private final Lowering lowering;

    Activities(Lowering lowering) {
        this.lowering = lowering;
    }

    /** The activities directly inside an element. */
    List<Activity> children(XmlElement parent, Context context) {
        List<Activity> children = new ArrayList<>();
        for (XmlElement child : parent.children()) {
            boolean standard = child.namespace().equals(lowering.namespace());
            if (standard ? !OTHER_CHILDREN.contains(child.localName()) : lowering.extensions.isActivity(child)) {
                children.add(activity(child, context));
            }
        }
        return List.copyOf(children);
    }

    /** The one activity inside an element. Several run in order, and none is an empty one. */
    Activity body(XmlElement parent, Context context) {
        return Steps.inOrder(children(parent, context), parent.position());
    }

    private Activity activity(XmlElement element, Context outer) {
        if (element.is(lowering.namespace(), "extensionActivity")) {
            List<Activity> inside = new ArrayList<>();
            for (XmlElement child : element.children()) {
                if (!child.is(lowering.namespace(), "documentation")) {
                    inside.add(activity(child, outer));
                }
            }
            return Steps.inOrder(inside, element.position());
        }
        Context context = outer.within(element);
        Header header = header(element, context);
        if (element.is(lowering.namespace(), "invoke") && Scopes.hasHandlers(element)) {
            Activity invoke = annotated(element, Steps.withoutLinks(header), context);
            return lowering.scopes.aroundInvoke(element, header, context, invoke);
        }
        return annotated(element, header, context);
    }

    private Activity annotated(XmlElement element, Header header, Context context) {
        return lowering.annotations.apply(
                element,
                header,
                context,
                inner -> element.namespace().equals(lowering.namespace())
                        ? standard(element, inner, context)
                        : lowering.extensions.activity(element, inner, context));
    }

    Header header(XmlElement element, Context context) {
        List<String> targets = new ArrayList<>();
        List<Header.LinkSource> sources = new ArrayList<>();
        Optional<Written> join = Written.in(element, "joinCondition");
        for (XmlElement child : element.children()) {
            boolean list = child.is(lowering.namespace(), "targets") || child.is(lowering.namespace(), "sources");
            join = list && join.isEmpty() ? Written.in(child, "joinCondition") : join;
            for (XmlElement end : list ? child.children() : List.of(child)) {
                if (end.is(lowering.namespace(), "target")) {
                    targets.add(end.token("linkName"));
                } else if (end.is(lowering.namespace(), "source")) {
                    sources.add(new Header.LinkSource(
                            end.token("linkName"), lowering.expressions.optional(end, "transitionCondition", context)));
                }
            }
        }
        return new Header(
                Names.of(element, "name"),
                element.position(),
                targets,
                join.filter(written -> !targets.isEmpty()).map(lowering.expressions::joinCondition),
                context.suppressJoinFailure(),
                sources);
    }

    private Activity standard(XmlElement element, Header header, Context context) {
        Messages messages = lowering.messages;
        return switch (element.localName()) {
            case "receive" ->
                messages.isHidden(element)
                        ? hidden(element, header, context)
                        : new Activity.Receive(header, messages.inbound(element, context), startsInstance(element));
            case "reply" ->
                messages.isHidden(element) ? new Activity.Empty(header) : messages.reply(element, header, context);
            case "invoke" ->
                messages.isHidden(element)
                        ? hidden(element, header, context)
                        : messages.invoke(element, header, context);
            case "assign" -> new Activity.Assign(header, lowering.copies.of(element, context));
            case "empty", "validate", "opaqueActivity" -> new Activity.Empty(header);
            case "wait" -> new Activity.Wait(header, Expressions.timer(element));
            case "throw" -> new Activity.Throw(header, fault(element, context));
            case "rethrow" -> new Activity.Rethrow(header);
            case "exit", "terminate" -> new Activity.Exit(header);
            case "compensate", "compensateScope" -> new Activity.Compensate(header, Names.of(element, "target"));
            case "sequence", "then" -> new Activity.Sequence(header, children(element, context));
            case "flow" -> flow(element, header, context);
            case "if", "switch" -> choice(element, header, context);
            case "while" -> new Activity.While(header, condition(element, context), body(element, context));
            case "repeatUntil" -> new Activity.RepeatUntil(header, body(element, context), condition(element, context));
            case "forEach" -> forEach(element, header, context);
            case "pick" -> pick(element, header, context);
            case "scope" ->
                lowering.extensions.replayed(
                        element, header, inner -> lowering.scopes.scope(element, inner, context, List.of()));
            default -> {
                lowering.unchecked("BPEL has no activity <" + element.localName() + "> here.", element);
                yield new Activity.Empty(header);
            }
        };
    }

    private static Activity hidden(XmlElement activity, Header header, Context context) {
        List<String> written = List.of(Names.token(activity, "variable"), Names.token(activity, "outputVariable"));
        return new Activity.Assign(header, Copies.forget(written, context));
    }

    private static boolean startsInstance(XmlElement element) {
        return Names.flag(element, "createInstance", false);
    }

    private Expression condition(XmlElement element, Context context) {
        return lowering.expressions.required(element, "condition", context);
    }

    private static Fault fault(XmlElement element, Context context) {
        return new Fault(
                Names.fault(element).orElse(new QName("unnamedFault")),
                Names.of(element, "faultVariable").flatMap(context::typeOf));
    }

    private Activity flow(XmlElement flow, Header header, Context context) {
        List<String> links = new ArrayList<>();
        flow.grandchildren("links", "link").forEach(link -> links.add(link.token("name")));
        return new Activity.Flow(header, List.copyOf(links), children(flow, context));
    }

    private Activity choice(XmlElement choice, Header header, Context context) {
        boolean isIf = choice.localName().equals("if");
        List<XmlElement> cases = new ArrayList<>(isIf ? List.of(choice) : List.of());
        cases.addAll(choice.children(isIf ? "elseif" : "case"));
        List<Activity.If.Branch> branches = new ArrayList<>();
        cases.forEach(
                branch -> branches.add(new Activity.If.Branch(condition(branch, context), body(branch, context))));
        Optional<Activity> otherwise = choice.child(isIf ? "else" : "otherwise").map(branch -> body(branch, context));
        return new Activity.If(header, List.copyOf(branches), otherwise);
    }

    private Activity forEach(XmlElement forEach, Header header, Context context) {
        Position at = forEach.position();
        XmlElement range = forEach.child("iterator").orElse(forEach);
        Expression first = lowering.expressions.required(range, "startCounterValue", context);
        Expression last = lowering.expressions.required(range, "finalCounterValue", context);
        Optional<String> set = lowering.role.set(forEach);
        if (set.isPresent()) {
            first = Steps.number(1, at);
            last = Steps.number(SET_SIZE, at);
            String message = "The participant set " + set.get() + " may have any size; it is checked with " + SET_SIZE
                    + " members.";
            lowering.diagnose("bounded-check", message, set.get(), forEach);
        }
        Optional<Activity.ForEach.Completion> completion = forEach.child("completionCondition")
                .flatMap(condition -> condition.child("branches"))
                .map(branches -> new Activity.ForEach.Completion(
                        lowering.expressions.read(Written.of(branches), context),
                        Names.flag(
                                branches,
                                "successfulBranchesOnly",
                                Names.flag(branches, "countCompletedBranchesOnly", false))));
        Variable counter = counter(Names.of(forEach, "counterName").orElse("the counter"), at);
        Activity.Scope body = lowering.scopes.bodyAsScope(forEach, context.declaring(counter), List.of());
        if (forEach.find("invoke").stream().anyMatch(invoke -> invoke.attribute(Namespaces.ORACLE, "conversationId")
                .isPresent())) {
            body = Extensions.withOwnConversations(forEach, body, context);
        }
        return new Activity.ForEach(
                header, counter, first, last, Names.flag(forEach, "parallel", false), completion, body);
    }

    static Variable counter(String name, Position at) {
        return new Variable(name, Optional.of(Steps.simpleType("unsignedInt")), Optional.empty(), at);
    }

    private Activity pick(XmlElement pick, Header header, Context context) {
        List<Activity.Pick.OnMessage> messages = new ArrayList<>();
        List<Activity.Pick.OnAlarm> alarms = new ArrayList<>();
        for (XmlElement branch : pick.children("onMessage")) {
            Activity activity = lowering.annotations.afterMessage(branch, context, body(branch, context));
            if (lowering.messages.isHidden(branch)) {
                alarms.add(new Activity.Pick.OnAlarm(new Timer(Optional.empty(), branch.position()), activity));
            } else {
                messages.add(new Activity.Pick.OnMessage(lowering.messages.inbound(branch, context), activity));
            }
        }
        for (XmlElement branch : pick.children("onAlarm")) {
            alarms.add(new Activity.Pick.OnAlarm(Expressions.timer(branch), body(branch, context)));
        }
        return new Activity.Pick(
                header, List.copyOf(messages), List.copyOf(alarms), startsInstance(pick) && !messages.isEmpty());
    }
}
