package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.source.Dialect;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;

/** Reads scopes, with their declarations and handlers. */
final class Scopes {
    private static final Optional<QName> FORCED_TERMINATION =
            Optional.of(new QName(Fault.STANDARD, "forcedTermination"));

    private final Lowering lowering;

    Scopes(Lowering lowering) {
        this.lowering = lowering;
    }

    /** What a scope declares, and the context inside it. */
    record Declared(Declarations declarations, Context context) {}

    /** @param implicit the variables of the event handler whose scope this is */
    Activity.Scope scope(XmlElement scope, Header header, Context outer, List<Variable> implicit) {
        Declared declared = declare(scope, outer, implicit, "");
        return scope(scope, header, declared);
    }

    Activity.Scope scope(XmlElement scope, Header header, Declared declared) {
        Context context = declared.context;
        Activity body = lowering.activities.body(scope, context);
        Handlers handlers = handlers(scope, child(scope, "faultHandlers"), context);
        boolean isolated = Names.flag(scope, "isolated", false);
        return new Activity.Scope(
                header, declared.declarations, handlers, isolated, context.exitsOnStandardFault(), body);
    }

    /** The scope inside a forEach or an event handler, which older dialects may leave out. */
    Activity.Scope bodyAsScope(XmlElement parent, Context outer, List<Variable> implicit) {
        Optional<XmlElement> scope = child(parent, "scope");
        if (scope.isPresent()) {
            Context context = outer.within(scope.get());
            return scope(scope.get(), lowering.activities.header(scope.get(), context), context, implicit);
        }
        return scope(parent, Header.at(parent.position()), outer, implicit);
    }

    static boolean hasHandlers(XmlElement invoke) {
        return invoke.child("catch").isPresent()
                || invoke.child("catchAll").isPresent()
                || invoke.child("compensationHandler").isPresent();
    }

    Activity aroundInvoke(XmlElement element, Header header, Context context, Activity invoke) {
        Handlers handlers = handlers(element, Optional.of(element), context);
        return new Activity.Scope(header, Declarations.NONE, handlers, false, context.exitsOnStandardFault(), invoke);
    }

    /** @param suffix makes the names of a sub-process's variables differ from those of its caller */
    Declared declare(XmlElement scope, Context outer, List<Variable> implicit, String suffix) {
        Map<String, PartnerLink> links = new LinkedHashMap<>();
        boolean oldest = lowering.source.dialect() == Dialect.BPEL4WS_1_0;
        for (XmlElement link : members(scope, oldest ? "partner" : "partnerLink")) {
            links.putIfAbsent(link.token("name"), partnerLink(link));
        }
        // An initial value may read the variables declared before it, so the context sees the map grow.
        Map<String, Variable> variables = new LinkedHashMap<>();
        Context context = outer.declaring(variables, links);
        implicit.forEach(variable -> variables.putIfAbsent(variable.name(), variable));
        for (XmlElement variable : members(scope, oldest ? "container" : "variable")) {
            variables.putIfAbsent(variable.token("name"), variable(variable, suffix, context));
        }
        Declarations declarations = new Declarations(
                List.copyOf(links.values()),
                List.copyOf(variables.values()),
                names(scope, "messageExchange"),
                names(scope, "correlationSet"));
        return new Declared(declarations, context);
    }

    private Variable variable(XmlElement variable, String suffix, Context context) {
        return new Variable(
                variable.token("name") + suffix,
                Types.declared(variable, lowering.definitions),
                variable.child("from").map(from -> lowering.copies.source(from, context)),
                variable.position());
    }

    private PartnerLink partnerLink(XmlElement link) {
        Optional<QName> type = link.reference("partnerLinkType").or(() -> link.reference("serviceLinkType"));
        Map<String, QName> roles = type.flatMap(lowering.definitions::partnerLinkType)
                .map(Wsdl.PartnerLinkType::roles)
                .orElse(Map.of());
        String myRole = link.token("myRole");
        String partnerRole = link.token("partnerRole");
        PartnerLink declaration = new PartnerLink(
                link.token("name"),
                type,
                !myRole.isEmpty(),
                !partnerRole.isEmpty(),
                Optional.ofNullable(roles.get(myRole)),
                Optional.ofNullable(roles.get(partnerRole)),
                link.position());
        lowering.add(new Link(declaration, Link.Kind.DECLARED, myRole, partnerRole));
        return declaration;
    }

    private Handlers handlers(XmlElement scope, Optional<XmlElement> faults, Context context) {
        boolean older = lowering.source.dialect().isBpel4ws();
        Optional<XmlElement> catchAll = faults.flatMap(handlers -> handlers.child("catchAll"));
        // BPEL4WS ends a scope by the fault forcedTermination, which a catchAll catches too.
        Optional<XmlElement> termination = child(scope, "terminationHandler")
                .or(() -> catchAll.filter(handler -> older
                        && scope.localName().equals("scope")
                        && handler.find("source").isEmpty()));
        List<Handlers.Catch> catches = new ArrayList<>();
        for (XmlElement handler :
                faults.map(handlers -> handlers.children("catch")).orElse(List.of())) {
            if (older && Names.fault(handler).equals(FORCED_TERMINATION)) {
                termination = Optional.of(handler);
            } else {
                catches.add(faultHandler(handler, context));
            }
        }
        List<Handlers.OnEvent> events = new ArrayList<>();
        List<Handlers.OnAlarm> alarms = new ArrayList<>();
        for (XmlElement handler :
                child(scope, "eventHandlers").map(XmlElement::children).orElse(List.of())) {
            boolean message =
                    handler.is(lowering.namespace(), "onEvent") || handler.is(lowering.namespace(), "onMessage");
            if (message && !lowering.messages.isHidden(handler)) {
                events.add(eventHandler(handler, context));
            } else if (message || handler.is(lowering.namespace(), "onAlarm")) {
                boolean repeats = message
                        || Expressions.Written.in(handler, "repeatEvery").isPresent();
                alarms.add(new Handlers.OnAlarm(
                        Expressions.timer(handler), repeats, bodyAsScope(handler, context, List.of())));
            }
        }
        Function<XmlElement, Activity> body = handler -> lowering.activities.body(handler, context);
        return new Handlers(
                catches,
                catchAll.map(body),
                child(scope, "compensationHandler").map(body),
                termination.map(body),
                events,
                alarms);
    }

    private Handlers.Catch faultHandler(XmlElement handler, Context context) {
        Optional<Variable> outer = Names.of(handler, "faultVariable").flatMap(context::variable);
        if (lowering.source.dialect().isBpel4ws() && outer.isPresent()) {
            // BPEL4WS names a variable that is declared elsewhere, and keeps the fault's data after the handler.
            Position at = handler.position();
            Variable caught = new Variable(
                    "the fault's data",
                    Types.declared(handler, lowering.definitions).or(outer.get()::type),
                    Optional.empty(),
                    at);
            Copy keep = new Copy(
                    new Copy.Computed(Steps.valueOf(caught, at)),
                    Place.of(outer.get().name()).target());
            List<Activity> steps = List.of(
                    new Activity.Assign(Header.at(at), List.of(keep)), lowering.activities.body(handler, context));
            return new Handlers.Catch(Names.fault(handler), Optional.of(caught), Steps.inOrder(steps, at));
        }
        Optional<Variable> variable = Names.of(handler, "faultVariable")
                .map(name -> new Variable(
                        name,
                        Types.declared(handler, lowering.definitions).or(() -> context.typeOf(name)),
                        Optional.empty(),
                        handler.position()));
        Context inside = variable.map(context::declaring).orElse(context);
        return new Handlers.Catch(Names.fault(handler), variable, lowering.activities.body(handler, inside));
    }

    private Handlers.OnEvent eventHandler(XmlElement handler, Context outer) {
        XmlElement written = child(handler, "scope").orElse(handler);
        List<Variable> implicit = lowering.messages.implicitVariables(handler, outer);
        Context context = declare(written, outer, implicit, "").context;
        Activity.Scope scope = bodyAsScope(handler, outer, implicit);
        return new Handlers.OnEvent(
                lowering.messages.inbound(handler, context),
                Steps.withBody(scope, lowering.annotations.afterMessage(handler, context, scope.body())));
    }

    /** A sub-process's own element is in Oracle's namespace, and its children are in the standard's. */
    private Optional<XmlElement> child(XmlElement parent, String localName) {
        return parent.children(lowering.namespace(), localName).stream().findFirst();
    }

    private List<XmlElement> members(XmlElement scope, String member) {
        return child(scope, member + "s").map(list -> list.children(member)).orElse(List.of());
    }

    private List<String> names(XmlElement scope, String member) {
        return members(scope, member).stream()
                .map(element -> element.token("name"))
                .distinct()
                .toList();
    }
}
