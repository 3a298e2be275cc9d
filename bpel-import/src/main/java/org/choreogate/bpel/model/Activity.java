package org.choreogate.bpel.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/**
 * An activity of WS-BPEL 2.0. Other dialects and vendors' activities are lowered to these, and an invoke with
 * handlers becomes a scope around a plain invoke. No activity object occurs twice in a process.
 */
public sealed interface Activity {
    Header header();

    /** The activities directly inside this one, those of handlers included. */
    default List<Activity> children() {
        return List.of();
    }

    <R> R accept(Visitor<R> visitor);

    record Receive(Header header, Message message, boolean createsInstance) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Reply(Header header, Message message, Optional<QName> fault) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** @param response where the reply's data goes */
    record Invoke(Header header, Message request, List<Message.Binding> response) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Assign(Header header, List<Copy> copies) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A step without effect: empty, validate or an opaque activity. */
    record Empty(Header header) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Wait(Header header, Timer timer) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Throw(Header header, Fault fault) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Rethrow(Header header) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Exit(Header header) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** @param target the name of the one scope to compensate, or empty for all in default order */
    record Compensate(Header header, Optional<String> target) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Sequence(Header header, List<Activity> children) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Flow(Header header, List<String> links, List<Activity> children) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record If(Header header, List<Branch> branches, Optional<Activity> otherwise) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public record Branch(Expression condition, Activity activity) {}

        /** Whether what the conversation remembers chooses exactly one of the branches, in one step. */
        public boolean recalls() {
            return !branches.isEmpty() && !branches.get(0).condition().recalls().isEmpty();
        }

        @Override
        public List<Activity> children() {
            return Stream.concat(branches.stream().map(Branch::activity), otherwise.stream())
                    .toList();
        }
    }

    record While(Header header, Expression condition, Activity body) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public List<Activity> children() {
            return List.of(body);
        }
    }

    record RepeatUntil(Header header, Activity body, Expression condition) implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public List<Activity> children() {
            return List.of(body);
        }
    }

    /** @param counter a variable of {@code body} that is not among its declarations */
    record ForEach(
            Header header,
            Variable counter,
            Expression first,
            Expression last,
            boolean parallel,
            Optional<Completion> completion,
            Scope body)
            implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public record Completion(Expression branches, boolean successfulOnly) {}

        @Override
        public List<Activity> children() {
            return List.of(body);
        }
    }

    record Pick(Header header, List<OnMessage> messages, List<OnAlarm> alarms, boolean createsInstance)
            implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        public record OnMessage(Message message, Activity activity) {}

        public record OnAlarm(Timer timer, Activity activity) {}

        @Override
        public List<Activity> children() {
            return Stream.concat(
                            messages.stream().map(OnMessage::activity),
                            alarms.stream().map(OnAlarm::activity))
                    .toList();
        }
    }

    /** @param exitsOnStandardFault the value in force here, inherited or not */
    record Scope(
            Header header,
            Declarations declarations,
            Handlers handlers,
            boolean isolated,
            boolean exitsOnStandardFault,
            Activity body)
            implements Activity {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }

        @Override
        public List<Activity> children() {
            return Stream.concat(Stream.of(body), handlers.activities().stream())
                    .toList();
        }
    }

    /** Exhaustive dispatch over the kinds of activity. */
    interface Visitor<R> {
        R visit(Receive activity);

        R visit(Reply activity);

        R visit(Invoke activity);

        R visit(Assign activity);

        R visit(Empty activity);

        R visit(Wait activity);

        R visit(Throw activity);

        R visit(Rethrow activity);

        R visit(Exit activity);

        R visit(Compensate activity);

        R visit(Sequence activity);

        R visit(Flow activity);

        R visit(If activity);

        R visit(While activity);

        R visit(RepeatUntil activity);

        R visit(ForEach activity);

        R visit(Pick activity);

        R visit(Scope activity);
    }
}
