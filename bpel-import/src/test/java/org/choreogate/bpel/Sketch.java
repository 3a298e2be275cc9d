package org.choreogate.bpel;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.Timer;

/** The model in one line, for tests to compare. */
final class Sketch implements Activity.Visitor<String> {
    private Sketch() {}

    static String of(BpelProcess process) {
        return of(process.root().body()) + handlers(process.root().handlers());
    }

    static String of(Activity activity) {
        Header header = activity.header();
        String join = header.joinCondition()
                .map(condition -> " " + of(condition.term()))
                .orElse("");
        String targets = header.targets().isEmpty() ? "" : "<" + String.join(" ", header.targets()) + join + ">";
        String sources = each(
                header.sources(),
                source -> ">" + source.link()
                        + source.condition()
                                .map(condition -> " if " + of(condition.term()))
                                .orElse(""));
        return targets + activity.accept(new Sketch()) + sources;
    }

    static String of(Term term) {
        if (term instanceof Term.Read read) {
            return of(read.path());
        }
        if (term instanceof Term.Binary binary) {
            return "(" + of(binary.left()) + " " + binary.operator().symbol() + " " + of(binary.right()) + ")";
        }
        if (term instanceof Term.Call call) {
            return call.function() + "(" + each(call.arguments(), Sketch::of) + ")";
        }
        if (term instanceof Term.Other other) {
            return (other.repeatable() ? "stable[" : "any[") + each(other.reads(), Sketch::of) + "]";
        }
        return term instanceof Term.Text text ? "'" + text.value() + "'" : "" + (int) ((Term.Numeral) term).value();
    }

    private static String of(DataPath path) {
        return path.variable() + path.steps().stream().map(step -> "/" + step).collect(Collectors.joining());
    }

    private static String of(Copy copy) {
        String to = copy.to() instanceof Copy.At at
                ? of(at.path())
                : copy.to() instanceof Copy.Within within
                        ? of(within.path()) + "/*"
                        : "link " + ((Copy.Endpoint) copy.to()).partnerLink();
        if (copy.from() instanceof Copy.Computed computed) {
            return to + ":=" + of(computed.expression().term());
        }
        if (copy.from() instanceof Copy.PartnerEndpoint endpoint) {
            return to + ":=link " + endpoint.partnerLink();
        }
        return to + ":=" + (copy.from() instanceof Copy.Literal literal ? literal.leaves() : "?");
    }

    private static String of(Message message) {
        return message.partnerLink() + "." + message.operation().name()
                + (message.operation().hasReply() ? "!" : "");
    }

    private static String of(Timer timer) {
        return timer.duration().map(Duration::toString).orElse("sometime");
    }

    private static String handlers(Handlers handlers) {
        List<String> all = new ArrayList<>();
        handlers.catches()
                .forEach(handler -> all.add("catch "
                        + handler.faultName().map(QName::getLocalPart).orElse("") + ": " + of(handler.activity())));
        handlers.catchAll().ifPresent(activity -> all.add("catchAll: " + of(activity)));
        handlers.compensation().ifPresent(activity -> all.add("undo: " + of(activity)));
        handlers.termination().ifPresent(activity -> all.add("terminated: " + of(activity)));
        handlers.events().forEach(event -> all.add("on " + of(event.message()) + ": " + of(event.scope())));
        handlers.alarms()
                .forEach(alarm -> all.add(
                        (alarm.repeats() ? "every " : "after ") + of(alarm.timer()) + ": " + of(alarm.scope())));
        return all.stream().map(handler -> " | " + handler).collect(Collectors.joining());
    }

    private static <T> String each(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }

    @Override
    public String visit(Activity.Receive activity) {
        return (activity.createsInstance() ? "start " : "receive ") + of(activity.message());
    }

    @Override
    public String visit(Activity.Reply activity) {
        return "reply " + of(activity.message())
                + activity.fault().map(fault -> " " + fault).orElse("");
    }

    @Override
    public String visit(Activity.Invoke activity) {
        return "invoke " + of(activity.request());
    }

    @Override
    public String visit(Activity.Assign activity) {
        return "{" + each(activity.copies(), Sketch::of) + "}";
    }

    @Override
    public String visit(Activity.Empty activity) {
        return "empty";
    }

    @Override
    public String visit(Activity.Wait activity) {
        return "wait " + of(activity.timer());
    }

    @Override
    public String visit(Activity.Throw activity) {
        return "throw " + activity.fault().name().getLocalPart();
    }

    @Override
    public String visit(Activity.Rethrow activity) {
        return "rethrow";
    }

    @Override
    public String visit(Activity.Exit activity) {
        return "exit";
    }

    @Override
    public String visit(Activity.Compensate activity) {
        return "compensate " + activity.target().orElse("all");
    }

    @Override
    public String visit(Activity.Sequence activity) {
        return "[" + each(activity.children(), Sketch::of) + "]";
    }

    @Override
    public String visit(Activity.Flow activity) {
        return "flow(" + each(activity.children(), Sketch::of) + ")";
    }

    @Override
    public String visit(Activity.If activity) {
        return "if(" + each(activity.branches(), branch -> of(branch.condition().term()) + ": " + of(branch.activity()))
                + activity.otherwise()
                        .map(otherwise -> ", else " + of(otherwise))
                        .orElse("") + ")";
    }

    @Override
    public String visit(Activity.While activity) {
        return "while(" + of(activity.condition().term()) + ": " + of(activity.body()) + ")";
    }

    @Override
    public String visit(Activity.RepeatUntil activity) {
        return "repeat(" + of(activity.body()) + " until "
                + of(activity.condition().term()) + ")";
    }

    @Override
    public String visit(Activity.ForEach activity) {
        return (activity.parallel() ? "parallel(" : "each(")
                + activity.counter().name() + " " + of(activity.first().term()) + ".."
                + of(activity.last().term())
                + activity.completion()
                        .map(done -> " until " + of(done.branches().term()))
                        .orElse("")
                + ": " + of(activity.body()) + ")";
    }

    @Override
    public String visit(Activity.Pick activity) {
        List<String> branches = new ArrayList<>();
        activity.messages().forEach(branch -> branches.add(of(branch.message()) + ": " + of(branch.activity())));
        activity.alarms().forEach(branch -> branches.add(of(branch.timer()) + ": " + of(branch.activity())));
        return (activity.createsInstance() ? "start pick(" : "pick(") + String.join(", ", branches) + ")";
    }

    @Override
    public String visit(Activity.Scope activity) {
        return (activity.isolated() ? "isolated(" : "scope(") + of(activity.body()) + handlers(activity.handlers())
                + ")";
    }
}
