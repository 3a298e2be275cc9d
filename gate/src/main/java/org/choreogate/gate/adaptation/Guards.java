package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.lower.Conditions;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;
import org.choreogate.conformance.model.Signature;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.translator.data.Terms;

/** The conditions of pointcuts, as expressions over the variables that hold a join point's messages. */
record Guards(Directory directory, Directory.Listing operation) {
    static Expression opaque(String text, Position position) {
        return new Expression(text, new Term.Other(text, List.of(), false), position);
    }

    /** No variable of a process has a space in its name. */
    static String variable(String message) {
        return "adapted " + message;
    }

    Optional<Wsdl.Message> message(String name) {
        return directory
                .declaration(operation)
                .flatMap(declared -> name.equals(Aspect.REQUEST) ? declared.input() : declared.output())
                .flatMap(directory.definitions()::message);
    }

    /**
     * The model knows elements by their local names, and the proxy by their namespaces too. So a condition may go
     * either way unless both are sure to select the same nodes.
     */
    Expression of(Aspect aspect, String text) {
        Map<String, String> namespaces = aspect.adaptation().pointcut().namespaces();
        return XPathParser.tryParse(text)
                .filter(path -> Stream.of(Aspect.REQUEST, Aspect.RESPONSE)
                        .filter(aspect::reads)
                        .allMatch(name -> namespaceInside(name)
                                .filter(expected -> keepsTo(expected, path, namespaces))
                                .isPresent()))
                .map(path -> Conditions.term(path, namespaces, directory.definitions(), aspect.position()))
                .map(term -> new Expression(text, overMessages(isPath(term) ? unknown(term) : term), aspect.position()))
                .orElseGet(() -> opaque(text, aspect.position()));
    }

    private static boolean keepsTo(String expected, XPath condition, Map<String, String> namespaces) {
        return condition.all(XPath.LocationPath.class).stream()
                .flatMap(path -> path.steps().stream())
                .filter(step -> !step.test().endsWith(")"))
                .allMatch(step -> {
                    String prefix =
                            step.test().substring(0, Math.max(0, step.test().indexOf(':')));
                    return namespaces
                            .getOrDefault(prefix, "")
                            .equals(step.axis().equals("attribute") ? "" : expected);
                });
    }

    /** The namespace of the children of a message in document style. */
    private Optional<String> namespaceInside(String name) {
        Signature signature = operation.signature();
        return (name.equals(Aspect.REQUEST) ? signature.requests() : signature.responses())
                        .stream().allMatch(Signature.Form::validated)
                ? message(name).flatMap(Wsdl.Message::soleElement).flatMap(directory::namespaceInside)
                : Optional.empty();
    }

    /**
     * The model evaluates as XPath 1.0 does over texts, and the proxy as 3.1 does over elements. They differ on whether
     * a path is true, on how it compares with a truth, and on the order of anything but numbers.
     */
    private static boolean differsByVersion(Term term) {
        if (term instanceof Term.Call call) {
            return List.of("not", "boolean").contains(call.function())
                    && call.arguments().stream().anyMatch(Guards::isPath);
        }
        if (!(term instanceof Term.Binary binary)) {
            return false;
        }
        List<Term> sides = List.of(binary.left(), binary.right());
        return switch (binary.operator()) {
            case AND, OR -> sides.stream().anyMatch(Guards::isPath);
            case EQUAL, NOT_EQUAL ->
                sides.stream().anyMatch(Guards::isPath) && sides.stream().anyMatch(Terms::isTruth);
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                sides.stream().noneMatch(Term.Numeral.class::isInstance);
            default -> false;
        };
    }

    private static boolean isPath(Term term) {
        return term instanceof Term.Read;
    }

    private static Term unknown(Term term) {
        return new Term.Other(term.toString(), List.of(), false);
    }

    private Term overMessages(Term term) {
        if (term instanceof Term.Read read) {
            String name = read.path().variable();
            List<String> steps = new ArrayList<>(read.path().steps());
            steps.add(0, message(name).orElseThrow().parts().get(0).name());
            return new Term.Read(new DataPath(variable(name), steps));
        }
        if (differsByVersion(term)) {
            return unknown(term);
        }
        if (term instanceof Term.Binary binary) {
            return new Term.Binary(binary.operator(), overMessages(binary.left()), overMessages(binary.right()));
        }
        if (term instanceof Term.Call call) {
            return new Term.Call(
                    call.function(),
                    call.arguments().stream().map(this::overMessages).toList());
        }
        return term instanceof Term.Other other ? new Term.Other(other.text(), List.of(), false) : term;
    }
}
