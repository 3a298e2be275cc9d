package org.choreogate.gate.monitor;

import static org.choreogate.gate.monitor.BoundMessage.soap;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.xml.namespace.QName;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.conformance.model.Signature;

/** How the operations of one port type look in SOAP, by its bindings. Without a binding, either style is taken. */
record Signatures(
        Definitions definitions,
        Wsdl.PortType portType,
        List<Wsdl.Binding> bindings,
        KeyRules keys,
        List<Integer> schemas) {
    private static final String BODY = "{*}Body";

    Signature of(Wsdl.Operation operation) {
        Set<String> actions = new LinkedHashSet<>();
        Set<Signature.Form> requests = new LinkedHashSet<>();
        Set<Signature.Form> responses = new LinkedHashSet<>();
        BiConsumer<Boolean, Optional<XmlElement>> addForms = (rpc, bound) -> {
            requests.add(form(
                    operation.input(), rpc ? "{*}" + operation.name() : "", bound.flatMap(one -> one.child("input"))));
            if (operation.output().isPresent()) {
                responses.add(
                        form(operation.output(), rpc ? Signature.ANY : "", bound.flatMap(one -> one.child("output"))));
            }
        };
        for (Wsdl.Binding binding : bindings) {
            for (XmlElement bound : binding.source().children("operation")) {
                if (bound.token("name").equals(operation.name())
                        && soap(binding.source(), "binding").findAny().isPresent()) {
                    soap(bound, "operation").forEach(soap -> actions.add(soap.token("soapAction")));
                    addForms.accept(BoundMessage.isRpc(binding, bound), Optional.of(bound));
                }
            }
        }
        if (requests.isEmpty()) {
            actions.add(operation.name());
            addForms.accept(false, Optional.empty());
            addForms.accept(true, Optional.empty());
        }
        operation.source().child("input").ifPresent(input -> actions.add(addressingAction(operation, input)));
        actions.remove("");
        List<Signature.Fault> faults = new ArrayList<>();
        operation
                .faults()
                .forEach((name, message) -> faults.add(new Signature.Fault(
                        name,
                        parts(message).stream()
                                .findFirst()
                                .map(Signatures::element)
                                .orElse("{*}" + name))));
        return new Signature(
                portType.name().toString(),
                operation.name(),
                operation.output().isPresent(),
                List.copyOf(actions),
                List.copyOf(requests),
                List.copyOf(responses),
                faults,
                schemas);
    }

    /** The one that the input states, or the default of WS-Addressing's metadata for WSDL 1.1. */
    private String addressingAction(Wsdl.Operation operation, XmlElement input) {
        String namespace = portType.name().getNamespaceURI();
        String delimiter = namespace.startsWith("urn:") ? ":" : "/";
        String name = input.attribute("name")
                .orElse(operation.name() + (operation.output().isPresent() ? "Request" : ""));
        return input.attributes().entrySet().stream()
                .filter(attribute -> attribute.getKey().getLocalPart().equals("Action"))
                .map(attribute -> attribute.getValue().strip())
                .findFirst()
                .orElse(namespace
                        + (namespace.endsWith("/") ? "" : delimiter)
                        + portType.name().getLocalPart()
                        + delimiter
                        + name);
    }

    /** @param wrapper the element around the parts in RPC style, or empty in document style */
    private Signature.Form form(Optional<QName> message, String wrapper, Optional<XmlElement> bound) {
        QName name = message.orElse(new QName(""));
        List<KeyRules.Placed> placed = new ArrayList<>();
        BoundMessage layout = BoundMessage.of(definitions, name, bound);
        layout.headers()
                .forEach(header -> placed.add(new KeyRules.Placed(
                        header.message(), header.part(), List.of(List.of("{*}Header", element(header.part()))))));
        List<Wsdl.Part> body = layout.body();
        body.forEach(part -> placed.add(new KeyRules.Placed(name, part, roots(part, wrapper))));
        if (!wrapper.isEmpty()) {
            return new Signature.Form(wrapper, false, keys.of(placed));
        }
        if (definitions.message(name).isEmpty()) {
            return new Signature.Form(Signature.ANY, false, List.of());
        }
        Optional<Wsdl.Part> first = body.stream().findFirst();
        // In document style, a part that has a type and no element may stand for the body's whole content.
        return new Signature.Form(
                first.map(part -> part.element().map(QName::toString).orElse(Signature.ANY))
                        .orElse(""),
                first.flatMap(Wsdl.Part::element).isPresent(),
                keys.of(placed));
    }

    /** In RPC style, stacks differ on whether a part's element has an accessor around it. */
    private static List<List<String>> roots(Wsdl.Part part, String wrapper) {
        if (wrapper.isEmpty()) {
            return List.of(List.of(BODY, element(part)));
        }
        List<String> direct = List.of(BODY, wrapper, element(part));
        return part.element().isEmpty()
                ? List.of(direct)
                : List.of(List.of(BODY, wrapper, "{*}" + part.name(), element(part)), direct);
    }

    private static String element(Wsdl.Part part) {
        return part.element().map(QName::toString).orElse("{*}" + part.name());
    }

    private List<Wsdl.Part> parts(QName message) {
        return definitions.message(message).map(Wsdl.Message::parts).orElse(List.of());
    }
}
