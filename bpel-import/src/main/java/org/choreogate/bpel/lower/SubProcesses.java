package org.choreogate.bpel.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.lower.Expressions.Written;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xml.XmlReader;

/** Puts the body of an Oracle sub-process, inline or in a file of its own, in the place of each call. */
final class SubProcesses {
    /** Calls inside called sub-processes multiply, so what they add is bounded. */
    private static final int MAXIMUM_ELEMENTS = 200_000;

    private final Lowering lowering;
    private final Deque<String> callers = new ArrayDeque<>();
    private int elements;
    private int depth;

    SubProcesses(Lowering lowering) {
        this.lowering = lowering;
    }

    Activity call(XmlElement call, Header header, Context context) {
        String name = call.qualify(call.token("target")).getLocalPart();
        Optional<XmlElement> found = Stream.concat(
                        lowering.source.root().children(Namespaces.ORACLE, "inlineSubProcess").stream(),
                        lowering.source.subProcesses().stream().map(Document::root))
                .filter(candidate -> candidate.token("name").equals(name))
                .findFirst();
        int height = found.map(SubProcesses::height).orElse(0);
        elements += found.map(body -> body.subtree().size()).orElse(0);
        if (found.isEmpty()
                || callers.contains(name)
                || elements > MAXIMUM_ELEMENTS
                || depth + height > XmlReader.MAXIMUM_DEPTH) {
            String why = found.isEmpty()
                    ? "cannot be found"
                    : callers.contains(name) ? "calls itself" : "is too large to expand";
            lowering.unchecked("The sub-process " + name + " " + why + ".", call);
            return new Activity.Assign(header, Copies.forgetAll(context));
        }
        callers.push(name);
        depth += height;
        Activity expanded = expand(call, found.get(), header, context);
        depth -= height;
        callers.pop();
        return expanded;
    }

    private Activity expand(XmlElement call, XmlElement subProcess, Header header, Context caller) {
        String suffix = " in " + subProcess.token("name");
        Context outer = caller.global().within(subProcess);
        Scopes.Declared declared = lowering.scopes.declare(subProcess, outer, List.of(), suffix);
        Map<String, Variable> references = new HashMap<>();
        List<Copy> arguments = new ArrayList<>();
        for (XmlElement argument : call.children("param")) {
            String name = argument.token("name");
            Optional<Variable> passed = caller.variable(argument.token("variable"));
            if (passed.isPresent() && !Names.flag(argument, "copyByValue", false)) {
                references.put(name, passed.get());
            } else {
                String text = passed.isPresent()
                        ? "$" + argument.token("variable")
                        : argument.text().strip();
                Copy.Source value = new Copy.Computed(lowering.expressions.read(new Written(text, argument), caller));
                arguments.add(new Copy(value, Place.of(name + suffix).target()));
            }
        }
        Context inside = declared.context().declaring(references, Map.of());
        Activity.Scope scope =
                lowering.scopes.scope(subProcess, header, new Scopes.Declared(declared.declarations(), inside));
        Activity entry = new Activity.Assign(Header.at(call.position()), List.copyOf(arguments));
        return Steps.withBody(scope, Steps.inOrder(List.of(entry, scope.body()), call.position()));
    }

    private static int height(XmlElement element) {
        int tallest = 0;
        for (XmlElement child : element.children()) {
            tallest = Math.max(tallest, height(child));
        }
        return tallest + 1;
    }
}
