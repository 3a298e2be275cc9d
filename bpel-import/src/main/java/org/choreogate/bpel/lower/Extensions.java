package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** Reads vendors' activities, and decides what an unknown one means for the check. */
public final class Extensions {
    private static final QName REPLAY = new QName(Namespaces.ORACLE, "replay");

    /** The beginnings of the namespaces whose extensions are lowered here, or have no effect on the messages. */
    private static final List<String> UNDERSTOOD = List.of(
            Namespaces.ORACLE,
            "http://docs.oasis-open.org/ns/bpel4people/",
            "http://www.example.org/BPEL4People",
            "http://www.example.org/WS-HT",
            "http://www.sun.com/wsbpel/2.0/process/executable/SUNExtension",
            "http://ode.apache.org/activityRecovery",
            "http://www.apache.org/ode/type/extension",
            "http://www.activebpel.org/2006/09/bpel/extension/query_handling");

    private static final Set<String> ORACLE_ACTIVITIES = Set.of(
            "flowN",
            "exec",
            "signal",
            "receiveSignal",
            "call",
            "assert",
            "checkpoint",
            "dehydrate",
            "validate",
            "bindEntity",
            "createEntity",
            "removeEntity");

    private static final Pattern SPEAKS_OF_MESSAGES = Pattern.compile(
            "(?i).*(send|receive|invoke|call|reply|request|publish|signal|notif|partner|operation|porttype|endpoint"
                    + "|address|queue|topic).*|get|put|post|delete|ur[il]|host");
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}_-]+");
    private static final Pattern COMPUTED_NAME = Pattern.compile("etVariableData\\s*+\\(\\s*+(?!\"[^\"]*+\"\\s*+[,)])");

    private final Lowering lowering;
    private final Set<String> optional = new HashSet<>();

    Extensions(Lowering lowering) {
        this.lowering = lowering;
    }

    void checkDeclarations() {
        for (XmlElement extension : lowering.source.root().grandchildren("extensions", "extension")) {
            String namespace = extension.token("namespace");
            if (!Names.flag(extension, "mustUnderstand", false)) {
                optional.add(namespace);
            } else if (!isUnderstood(namespace)) {
                lowering.unchecked(
                        "The extension " + namespace + " is marked mustUnderstand, and is unknown.", extension);
            }
        }
    }

    /** Whether a foreign element among activities is one, as BPEL4WS allows, and not an annotation. */
    boolean isActivity(XmlElement element) {
        if (element.namespace().equals(Namespaces.ORACLE) && ORACLE_ACTIVITIES.contains(element.localName())) {
            return element.attribute("import").isEmpty();
        }
        return element.localName().equals("peopleActivity")
                || (!isUnderstood(element.namespace())
                        && element.subtree().stream().anyMatch(this::isCertainlyBehaviour));
    }

    Activity activity(XmlElement element, Header header, Context context) {
        if (element.localName().equals("peopleActivity")) {
            return people(element, header, context);
        }
        if (!element.namespace().equals(Namespaces.ORACLE)) {
            return unknown(element, header, context);
        }
        return switch (element.localName()) {
            case "flowN" -> flowN(element, header, context);
            case "signal", "receiveSignal" -> lowering.signals.activity(element, header);
            case "call" -> lowering.subProcesses.call(element, header, context);
            case "assert" -> lowering.annotations.assertion(element, header, context);
            case "checkpoint", "dehydrate", "validate" -> new Activity.Empty(header);
            case "exec", "bindEntity", "createEntity", "removeEntity" ->
                new Activity.Assign(
                        header,
                        COMPUTED_NAME.matcher(element.text()).find()
                                        || element.attribute("src").isPresent()
                                ? Copies.forgetAll(context)
                                : Copies.forget(words(element), context));
            default -> unknown(element, header, context);
        };
    }

    /** Oracle runs a scope again when {@code bpelx:replay} is thrown in it or in its handlers. */
    Activity replayed(XmlElement scope, Header header, Function<Header, Activity> plain) {
        if (!scope.namespaces().containsValue(Namespaces.ORACLE) || !replays(scope, scope.token("name"), true)) {
            return plain.apply(header);
        }
        Position at = scope.position();
        Variable again = Steps.flag("replay of line " + at.line(), at);
        lowering.add(again);
        Handlers.Catch replay = new Handlers.Catch(Optional.of(REPLAY), Optional.empty(), Steps.set(again, true, at));

        Activity round =
                Steps.inOrder(List.of(Steps.set(again, false, at), plain.apply(Steps.withoutLinks(header))), at);
        return new Activity.RepeatUntil(
                header, Steps.catching(List.of(replay), round), Steps.not(Steps.valueOf(again, at)));
    }

    private static boolean replays(XmlElement parent, String scope, boolean innermost) {
        for (XmlElement child : parent.children()) {
            boolean found = child.localName().equals("throw")
                    ? Names.fault(child).equals(Optional.of(REPLAY))
                            && child.attribute(Namespaces.ORACLE, "replayScope")
                                    .map(scope::equals)
                                    .orElse(innermost)
                    : replays(child, scope, innermost && !child.localName().equals("scope"));
            if (found) {
                return true;
            }
        }
        return false;
    }

    /** The words in an element's text and attributes, at any depth, among which are the variables that it names. */
    static List<String> words(XmlElement element) {
        List<String> words = new ArrayList<>();
        for (XmlElement part : element.subtree()) {
            WORD_BREAK.splitAsStream(part.text()).forEach(words::add);
            part.attributes()
                    .values()
                    .forEach(value -> WORD_BREAK.splitAsStream(value).forEach(words::add));
        }
        return words;
    }

    public static boolean isUnderstood(String namespace) {
        return UNDERSTOOD.stream().anyMatch(namespace::startsWith);
    }

    private Activity flowN(XmlElement flowN, Header header, Context context) {
        Position at = flowN.position();
        Variable counter = Activities.counter(Names.of(flowN, "indexVariable").orElse("the index"), at);
        return new Activity.ForEach(
                header,
                counter,
                Steps.number(1, at),
                lowering.expressions.required(flowN, "N", context),
                true,
                Optional.empty(),
                withOwnConversations(
                        flowN, lowering.scopes.bodyAsScope(flowN, context.declaring(counter), List.of()), context));
    }

    /** Each branch that invokes a partner is taken to get its own callbacks, as if it had declared the link itself. */
    static Activity.Scope withOwnConversations(XmlElement loop, Activity.Scope branch, Context context) {
        Declarations own = branch.declarations();
        Map<String, PartnerLink> links = new LinkedHashMap<>();
        own.partnerLinks().forEach(link -> links.put(link.name(), link));
        Set<String> replied = loop.find("reply").stream()
                .map(reply -> reply.token("partnerLink"))
                .collect(Collectors.toSet());
        for (XmlElement invoke : loop.find("invoke")) {
            context.partnerLink(invoke.token("partnerLink"))
                    .filter(link -> link.hasMyRole() && !replied.contains(link.name()))
                    .ifPresent(link -> links.putIfAbsent(link.name(), link));
        }
        return new Activity.Scope(
                branch.header(),
                new Declarations(List.copyOf(links.values()), own.variables(), own.exchanges(), own.correlationSets()),
                branch.handlers(),
                branch.isolated(),
                branch.exitsOnStandardFault(),
                branch.body());
    }

    private Activity people(XmlElement activity, Header header, Context context) {
        Position at = activity.position();
        boolean task = activity.children().stream()
                .noneMatch(child -> child.localName().toLowerCase(Locale.ROOT).endsWith("notification"));
        String link = lowering.add(Link.implied("human tasks", Link.Kind.OPEN, Optional.empty(), false, true, at));
        Operation operation = new Operation(header.name().orElse(task ? "task" : "notification"), task, List.of());
        List<String> written = new ArrayList<>(List.of(activity.token("outputVariable")));
        activity.find("fromPart").forEach(part -> written.add(part.token("toVariable")));
        List<Message.Binding> response = written.stream()
                .filter(variable -> !variable.isEmpty())
                .map(variable -> new Message.Binding(Optional.empty(), context.modelName(variable)))
                .toList();
        return new Activity.Invoke(header, Steps.message(link, operation, List.of(), at), response);
    }

    /** The standard lets an engine skip an extension that is declared optional, so a quiet one can only change data. */
    private Activity unknown(XmlElement element, Header header, Context context) {
        boolean skippable =
                optional.contains(element.namespace()) || element.localName().equals("trace");
        if (!skippable || element.subtree().stream().anyMatch(this::mayCommunicate)) {
            lowering.unchecked(
                    "The extension activity " + element.name() + " is unknown, and may communicate.", element);
        }
        return new Activity.Assign(header, Copies.forgetAll(context));
    }

    private boolean mayCommunicate(XmlElement element) {
        return isCertainlyBehaviour(element)
                || SPEAKS_OF_MESSAGES.matcher(element.localName()).matches()
                || element.attributes().keySet().stream()
                        .anyMatch(name ->
                                SPEAKS_OF_MESSAGES.matcher(name.getLocalPart()).matches());
    }

    private boolean isCertainlyBehaviour(XmlElement element) {
        return element.attribute("partnerLink").isPresent()
                || (element.namespace().equals(lowering.namespace())
                        && Set.of("throw", "rethrow", "exit", "terminate", "compensate", "compensateScope")
                                .contains(element.localName()));
    }
}
