package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;
import org.jspecify.annotations.Nullable;

/** Reads what receives, replies, invokes and message handlers say about their messages. */
final class Messages {
    private final Lowering lowering;
    private @Nullable Set<List<String>> replies;

    Messages(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Whether an abstract process hides whom the activity talks to, which makes it a private step. */
    boolean isHidden(XmlElement activity) {
        boolean hidden = Names.of(activity, "partnerLink").isEmpty()
                || Names.of(activity, "operation").isEmpty();
        if (!hidden
                || !lowering.source.isAbstract()
                || lowering.role.channel(activity).isPresent()) {
            return false;
        }
        Names.of(activity, "partnerLink")
                .ifPresent(
                        link -> lowering.unchecked("The operation on partner link " + link + " is opaque.", activity));
        return true;
    }

    /** The message that a receive, an onMessage or an onEvent takes. */
    Message inbound(XmlElement activity, Context context) {
        return message(activity, context, true, bindings(activity, context, "variable", "from", true));
    }

    Activity reply(XmlElement reply, Header header, Context context) {
        Message message = message(reply, context, true, bindings(reply, context, "variable", "to", false));
        // A fault's name without a prefix falls into BPEL's namespace; engines look only at its local part.
        Optional<QName> fault = Names.fault(reply).map(name -> message.operation().faults().stream()
                .map(Fault::name)
                .filter(declared ->
                        name.getPrefix().isEmpty() && declared.getLocalPart().equals(name.getLocalPart()))
                .findFirst()
                .orElse(name));
        return new Activity.Reply(header, message, fault);
    }

    Activity invoke(XmlElement invoke, Header header, Context context) {
        Message request = message(invoke, context, false, bindings(invoke, context, "inputVariable", "to", true));
        return new Activity.Invoke(header, request, bindings(invoke, context, "outputVariable", "from", false));
    }

    /** The variables that an event handler declares by naming them. */
    List<Variable> implicitVariables(XmlElement onEvent, Context context) {
        List<Variable> variables = new ArrayList<>();
        Optional<DataType> type = Types.declared(onEvent, lowering.definitions);
        Names.of(onEvent, "variable")
                .filter(name -> type.isPresent() || context.variable(name).isEmpty())
                .ifPresent(name -> variables.add(new Variable(name, type, Optional.empty(), onEvent.position())));
        for (XmlElement part : onEvent.grandchildren("fromParts", "fromPart")) {
            Optional<DataType> partType = wsdlMessage(onEvent, context, true)
                    .flatMap(message -> message.part(part.token("part")))
                    .flatMap(found -> Types.plain(found.element(), found.type()));
            variables.add(new Variable(part.token("toVariable"), partType, Optional.empty(), part.position()));
        }
        return variables;
    }

    private Message message(XmlElement activity, Context context, boolean mine, List<Message.Binding> content) {
        Position at = activity.position();
        String link = Names.token(activity, "partnerLink");
        Optional<String> event = activity.attribute(Namespaces.ORACLE, "eventName");
        Optional<Role.Channel> channel = lowering.role.channel(activity);
        Operation operation;
        if (event.isPresent()) {
            QName name = activity.qualify(event.get().strip());
            link = lowering.add(eventLink(name, mine, at));
            operation = new Operation(name.getLocalPart(), false, List.of());
        } else if (channel.isPresent()) {
            link = lowering.add(
                    Link.implied(channel.get().partner(), Link.Kind.TOPOLOGY, Optional.empty(), true, true, at));
            operation = new Operation(channel.get().operation(), channel.get().hasReply(), List.of());
        } else {
            String name = activity.token("operation");
            operation = Types.operation(portType(activity, context), name, lowering.definitions)
                    .orElseGet(() -> new Operation(name, mine ? isAnswered(activity) : hasOutput(activity), List.of()));
        }
        List<Message.Correlation> sets = new ArrayList<>();
        activity.grandchildren("correlations", "correlation")
                .forEach(correlation -> sets.add(new Message.Correlation(
                        correlation.token("set"), !Set.of("", "no").contains(correlation.token("initiate")))));
        return new Message(link, operation, Names.of(activity, "messageExchange"), content, sets, at);
    }

    static Link eventLink(QName event, boolean subscribes, Position at) {
        String name = event.getLocalPart() + (subscribes ? " publisher" : " subscribers");
        return Link.implied(name, Link.Kind.EVENT, Optional.of(event), subscribes, !subscribes, at);
    }

    private static Optional<QName> portType(XmlElement activity, Context context) {
        return context.partnerLink(Names.token(activity, "partnerLink"))
                .flatMap(link -> activity.localName().equals("invoke") ? link.partnerPortType() : link.myPortType())
                .or(() -> activity.reference("portType"));
    }

    private static boolean hasOutput(XmlElement invoke) {
        return !Names.token(invoke, "outputVariable").isEmpty()
                || invoke.child("fromParts").isPresent()
                || invoke.child("fromPart").isPresent();
    }

    private boolean isAnswered(XmlElement activity) {
        if (replies == null) {
            replies = lowering.source.root().find("reply").stream()
                    .map(Messages::channel)
                    .collect(Collectors.toSet());
        }
        return replies.contains(channel(activity));
    }

    private static List<String> channel(XmlElement activity) {
        return List.of(Names.token(activity, "partnerLink"), activity.token("operation"));
    }

    private Optional<Wsdl.Message> wsdlMessage(XmlElement activity, Context context, boolean request) {
        Optional<QName> fault = activity.reference("faultName");
        return Types.find(portType(activity, context), activity.token("operation"), lowering.definitions)
                .flatMap(operation -> fault.isPresent()
                        ? Optional.ofNullable(operation.faults().get(fault.get().getLocalPart()))
                        : request ? operation.input() : operation.output())
                .flatMap(lowering.definitions::message);
    }

    /** @param direction {@code from} where data comes from the message, {@code to} where it goes to it */
    private List<Message.Binding> bindings(
            XmlElement activity, Context context, String attribute, String direction, boolean request) {
        List<Message.Binding> bindings = new ArrayList<>();
        Names.of(activity, attribute).ifPresent(variable -> {
            Optional<String> solePart = context.typeOf(variable)
                    .filter(type -> type.kind() != DataType.Kind.MESSAGE)
                    .flatMap(type -> wsdlMessage(activity, context, request))
                    .filter(message -> message.parts().size() == 1)
                    .map(message -> message.parts().get(0).name());
            bindings.add(new Message.Binding(solePart, context.modelName(variable)));
        });
        for (XmlElement child : activity.children()) {
            // The 2004 draft has no element around the parts.
            for (XmlElement part : child.localName().equals(direction + "Parts") ? child.children() : List.of(child)) {
                if (part.localName().equals(direction + "Part")) {
                    String variable = part.token(direction.equals("to") ? "fromVariable" : "toVariable");
                    bindings.add(new Message.Binding(Optional.of(part.token("part")), context.modelName(variable)));
                }
            }
        }
        return List.copyOf(bindings);
    }
}
