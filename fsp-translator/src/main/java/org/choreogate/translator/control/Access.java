package org.choreogate.translator.control;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Message;
import org.choreogate.translator.data.Terms;
import org.choreogate.translator.plan.Outline;

/** The names that an activity and all inside it read, write and declare. A variable's begins with $, a partner link's does not. */
final class Access {
    final Set<String> reads = new HashSet<>();
    final Set<String> writes = new HashSet<>();
    final Set<String> local = new HashSet<>();

    Access(Activity root) {
        Structure.descendants(root).forEach(this::collect);
    }

    private void collect(Activity activity) {
        Outline.inboundMessages(activity).forEach(message -> bind(message.content(), writes));
        activity.header().sources().forEach(source -> source.condition().ifPresent(this::read));
        if (activity instanceof Activity.Scope scope) {
            scope.declarations().variables().forEach(variable -> local.add("$" + variable.name()));
            scope.declarations().partnerLinks().forEach(link -> local.add(link.name()));
        } else if (activity instanceof Activity.Invoke invoke) {
            reads.add(invoke.request().partnerLink());
            bind(invoke.request().content(), reads);
            bind(invoke.response(), writes);
        } else if (activity instanceof Activity.Reply reply) {
            bind(reply.message().content(), reads);
        } else if (activity instanceof Activity.Assign assign) {
            assign.copies().forEach(this::copy);
        } else if (activity instanceof Activity.If choice) {
            choice.branches().forEach(branch -> read(branch.condition()));
        } else if (activity instanceof Activity.While loop) {
            read(loop.condition());
        } else if (activity instanceof Activity.RepeatUntil loop) {
            read(loop.condition());
        } else if (activity instanceof Activity.ForEach loop) {
            read(loop.first());
            read(loop.last());
        }
    }

    private void copy(Copy copy) {
        if (copy.from() instanceof Copy.Computed computed) {
            read(computed.expression());
        }
        if (copy.to() instanceof Copy.Endpoint endpoint) {
            writes.add(endpoint.partnerLink());
        }
        copy.to().variable().ifPresent(name -> writes.add("$" + name));
    }

    private void read(Expression expression) {
        Terms.reads(expression.term()).forEach(path -> reads.add("$" + path.variable()));
    }

    private static void bind(List<Message.Binding> bindings, Set<String> names) {
        bindings.forEach(binding -> names.add("$" + binding.variable()));
    }
}
