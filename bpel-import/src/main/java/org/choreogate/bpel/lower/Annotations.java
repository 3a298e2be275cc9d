package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Expressions.Written;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Timer;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** What Oracle lets one add to a standard activity: a time-out, a skip condition, assertions and header variables. */
final class Annotations {
    private final Lowering lowering;

    Annotations(Lowering lowering) {
        this.lowering = lowering;
    }

    /** @param plain builds the activity without its annotations */
    Activity apply(XmlElement element, Header header, Context context, Function<Header, Activity> plain) {
        if (!hasAny(element)) {
            return plain.apply(header);
        }
        List<Activity> steps = new ArrayList<>(assertions(element, "preAssert", context));
        Optional<Written> skip = written(element, "skipCondition");
        List<Activity> after = after(element, context);
        lowering.signals.noteDetail(element).ifPresent(after::add);
        if (steps.isEmpty() && after.isEmpty() && skip.isEmpty()) {
            return timed(element, plain.apply(header));
        }
        steps.add(timed(element, plain.apply(Steps.withoutLinks(header))));
        steps.addAll(after);
        if (skip.isEmpty()) {
            return new Activity.Sequence(header, List.copyOf(steps));
        }
        Expression runs = Steps.not(lowering.expressions.read(skip.get(), context));
        Activity.If.Branch branch = new Activity.If.Branch(runs, Steps.inOrder(steps, element.position()));
        return new Activity.If(header, List.of(branch), Optional.empty());
    }

    /** The activity of an onMessage or onEvent, after what its annotations do. */
    Activity afterMessage(XmlElement handler, Context context, Activity activity) {
        List<Activity> steps = after(handler, context);
        steps.add(activity);
        return Steps.inOrder(steps, handler.position());
    }

    /** Throws unless the asserted expression holds. */
    Activity assertion(XmlElement assertion, Header header, Context context) {
        Written written = Written.in(assertion, "expression").orElse(Written.of(assertion));
        QName fault = Names.fault(assertion).orElse(new QName(Namespaces.ORACLE, assertion.localName() + "Failure"));
        Expression fails = Steps.not(lowering.expressions.read(written, context));
        Activity.If.Branch branch = new Activity.If.Branch(fails, Steps.fail(fault, assertion.position()));
        return new Activity.If(header, List.of(branch), Optional.empty());
    }

    private static boolean hasAny(XmlElement element) {
        for (QName attribute : element.attributes().keySet()) {
            if (attribute.getNamespaceURI().equals(Namespaces.ORACLE)) {
                return true;
            }
        }
        for (XmlElement child : element.children()) {
            if (child.namespace().equals(Namespaces.ORACLE)) {
                return true;
            }
        }
        return false;
    }

    private List<Activity> after(XmlElement element, Context context) {
        List<String> variables = new ArrayList<>();
        for (String attribute : List.of("headerVariable", "outputHeaderVariable")) {
            element.attribute(Namespaces.ORACLE, attribute)
                    .ifPresent(names -> variables.addAll(List.of(names.split("\\s+"))));
        }
        for (XmlElement property : annotations(element, "fromProperty", "fromProperties")) {
            variables.addAll(Extensions.words(property));
        }
        for (String older : List.of("property", "outputProperty")) {
            element.children(Namespaces.ORACLE, older).forEach(property -> variables.add(property.token("variable")));
        }
        List<Activity> steps = new ArrayList<>();
        List<Copy> forgotten = Copies.forget(variables, context);
        if (!forgotten.isEmpty()) {
            steps.add(new Activity.Assign(Header.at(element.position()), forgotten));
        }
        steps.addAll(assertions(element, "postAssert", context));
        return steps;
    }

    private List<Activity> assertions(XmlElement element, String kind, Context context) {
        return annotations(element, kind, kind + "s").stream()
                .map(assertion -> assertion(assertion, Header.at(assertion.position()), context))
                .toList();
    }

    /** BPEL 2.0 processes put a list element around them, and 1.1 processes do not. */
    private static List<XmlElement> annotations(XmlElement element, String kind, String list) {
        List<XmlElement> found = element.children(Namespaces.ORACLE, kind);
        element.children(Namespaces.ORACLE, list).forEach(parent -> found.addAll(parent.children(kind)));
        return found;
    }

    private static Optional<Written> written(XmlElement element, String name) {
        return element.attribute(Namespaces.ORACLE, name)
                .map(text -> new Written(text.strip(), element))
                .or(() -> element.children(Namespaces.ORACLE, name).stream()
                        .findFirst()
                        .map(Written::of))
                .filter(written -> !written.text().isEmpty());
    }

    private static Activity timed(XmlElement element, Activity activity) {
        Optional<Written> duration = written(element, "for");
        if (!(activity instanceof Activity.Receive receive)
                || receive.createsInstance()
                || (duration.isEmpty() && written(element, "until").isEmpty())) {
            return activity;
        }
        Position at = element.position();
        Timer timer = new Timer(duration.flatMap(written -> Expressions.duration(written.text())), at);
        return new Activity.Pick(
                receive.header(),
                List.of(new Activity.Pick.OnMessage(receive.message(), new Activity.Empty(Header.at(at)))),
                List.of(new Activity.Pick.OnAlarm(timer, Steps.fail(new QName(Namespaces.ORACLE, "timeout"), at))),
                false);
    }
}
