package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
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
            if (repeatsApartFrom(signal, invoke)) {
                lowering.unchecked("The signal concerns any number of details, which a loop starts.", signal);
            }
            String detail = invoke.token("partnerLink");
            Link plain = Link.implied(detail + " signals", Link.Kind.SIGNAL, Optional.empty(), true, true, at);
            Link link = new Link(plain.declaration(), Link.Kind.SIGNAL, "", "", detail);
            Activity step = step(signal, Steps.withoutLinks(header), link);
            steps.add(Steps.when(Steps.isSet(started(invoke), at), step, Optional.empty()));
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

    private boolean repeatsApartFrom(XmlElement signal, XmlElement invoke) {
        return lowering.source.root().subtree().stream()
                .filter(element -> LOOPS.contains(element.localName()))
                .anyMatch(loop -> holds(loop, invoke) && !holds(loop, signal));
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
