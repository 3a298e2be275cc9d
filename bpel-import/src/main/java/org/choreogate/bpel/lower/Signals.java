package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/**
 * Oracle's signals between a master and the details that it started, as one-way messages. A flag for each invoke
 * that starts a detail tells whether it has run, since a master signals and awaits only the details that exist.
 */
final class Signals {
    private static final Set<String> LOOPS = Set.of("while", "repeatUntil", "forEach", "flowN", "eventHandlers");

    private static final Set<String> CHOICES = Set.of("if", "switch", "pick", "faultHandlers");

    private final Lowering lowering;

    Signals(Lowering lowering) {
        this.lowering = lowering;
    }

    /** The step that follows an invoke, if it starts a detail of a master that uses signals. */
    Optional<Activity> noteDetail(XmlElement invoke) {
        boolean used = startsDetail(invoke)
                && lowering.source.root().subtree().stream().anyMatch(Signals::isForDetails);
        return used ? Optional.of(Steps.set(started(invoke), true, invoke.position())) : Optional.empty();
    }

    Activity activity(XmlElement signal, Header header) {
        Position at = signal.position();
        if (!isForDetails(signal)) {
            return step(signal, header, Link.implied(Link.MASTER, Link.Kind.SIGNAL, Optional.empty(), true, true, at));
        }
        List<XmlElement> details = lowering.source.root().find("invoke");
        details.removeIf(invoke -> !startsDetail(invoke));
        if (details.stream().anyMatch(invoke -> hasLabel(invoke, signal))) {
            details.removeIf(invoke -> !hasLabel(invoke, signal));
        }
        List<Activity> steps = new ArrayList<>();
        for (XmlElement invoke : details) {
            String name = Link.signalsOver(invoke.token("partnerLink"));
            Link link = Link.implied(name, Link.Kind.SIGNAL, Optional.empty(), true, true, at);
            Activity step = step(signal, Steps.withoutLinks(header), link);
            List<XmlElement> loops = loopsApartFrom(signal, invoke);
            OptionalInt count = count(loops, invoke);
            if (count.isEmpty()) {
                lowering.unchecked("The signal concerns any number of details, which a loop starts.", signal);
            }
            Expression rounds = Steps.number(count.orElse(1), at);
            Activity all = loops.isEmpty()
                    ? step
                    : new Activity.ForEach(
                            Header.at(at),
                            Activities.counter("the detail", at),
                            Steps.number(1, at),
                            rounds,
                            false,
                            Optional.empty(),
                            Steps.catching(List.of(), step));
            steps.add(Steps.when(Steps.valueOf(started(invoke), at), all, Optional.empty()));
        }
        return new Activity.Sequence(header, List.copyOf(steps));
    }

    private Activity step(XmlElement signal, Header header, Link link) {
        Message message = Steps.oneWay(lowering.add(link), signal.token("label"), signal.position());
        return signal.localName().equals("signal")
                ? new Activity.Invoke(header, message, List.of())
                : new Activity.Receive(header, message, false);
    }

    private Variable started(XmlElement invoke) {
        Position at = invoke.position();
        Variable flag = Steps.flag("detail of " + at.line() + ":" + at.column() + " started", at);
        lowering.add(flag);
        return flag;
    }

    private List<XmlElement> loopsApartFrom(XmlElement signal, XmlElement invoke) {
        return lowering.source.root().subtree().stream()
                .filter(element -> LOOPS.contains(element.localName()))
                .filter(loop -> holds(loop, invoke) && !holds(loop, signal))
                .toList();
    }

    /** How many details the invoke starts, if there is at most one loop, with constant bounds and no way around it. */
    private static OptionalInt count(List<XmlElement> loops, XmlElement invoke) {
        if (loops.size() != 1) {
            return loops.isEmpty() ? OptionalInt.of(1) : OptionalInt.empty();
        }
        XmlElement loop = loops.get(0);
        String first = Expressions.Written.in(loop, "startCounterValue")
                .map(Expressions.Written::text)
                .orElse("1");
        String last = Expressions.Written.in(loop, "finalCounterValue")
                .map(Expressions.Written::text)
                .orElse(loop.token("N"));
        boolean always = loop.child("completionCondition").isEmpty()
                && loop.subtree().stream()
                        .noneMatch(element -> CHOICES.contains(element.localName()) && holds(element, invoke));
        return always && (first + " " + last).matches("\\d{1,6} \\d{1,6}")
                ? OptionalInt.of(Integer.parseInt(last) - Integer.parseInt(first) + 1)
                : OptionalInt.empty();
    }

    private static boolean holds(XmlElement loop, XmlElement activity) {
        return loop.subtree().stream().anyMatch(element -> element.position().equals(activity.position()));
    }

    private static boolean startsDetail(XmlElement invoke) {
        return Names.isYes(invoke.attribute(Namespaces.ORACLE, "invokeAsDetail").orElse(""));
    }

    private static boolean hasLabel(XmlElement invoke, XmlElement signal) {
        return invoke.attribute(Namespaces.ORACLE, "detailLabel").equals(signal.attribute("label"));
    }

    private static boolean isForDetails(XmlElement element) {
        return (element.is(Namespaces.ORACLE, "signal") && element.token("to").startsWith("detail"))
                || (element.is(Namespaces.ORACLE, "receiveSignal")
                        && element.token("from").startsWith("detail"));
    }
}
