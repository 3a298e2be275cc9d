package org.choreogate.bpel.lower;

import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.xml.Namespaces;

/** Small pieces of the model, for constructs that are lowered to several activities. */
final class Steps {
    private Steps() {}

    /** The activities one after another. */
    static Activity inOrder(List<Activity> activities, Position at) {
        return switch (activities.size()) {
            case 0 -> new Activity.Empty(Header.at(at));
            case 1 -> activities.get(0);
            default -> new Activity.Sequence(Header.at(at), List.copyOf(activities));
        };
    }

    /** For an activity inside the one that took over its links. */
    static Header withoutLinks(Header header) {
        return new Header(
                header.name(), header.position(), List.of(), Optional.empty(), header.suppressJoinFailure(), List.of());
    }

    static Activity.Scope withBody(Activity.Scope scope, Activity body) {
        return new Activity.Scope(
                scope.header(),
                scope.declarations(),
                scope.handlers(),
                scope.isolated(),
                scope.exitsOnStandardFault(),
                body);
    }

    static Activity.Scope catching(List<Handlers.Catch> catches, Activity body) {
        Handlers handlers =
                new Handlers(catches, Optional.empty(), Optional.empty(), Optional.empty(), List.of(), List.of());
        return new Activity.Scope(Header.at(body.header().position()), Declarations.NONE, handlers, false, false, body);
    }

    static Activity when(Expression condition, Activity then, Optional<Activity> otherwise) {
        return new Activity.If(
                Header.at(condition.position()), List.of(new Activity.If.Branch(condition, then)), otherwise);
    }

    static Activity fail(QName fault, Position at) {
        return new Activity.Throw(Header.at(at), new Fault(fault, Optional.empty()));
    }

    static Message oneWay(String link, String operation, Position at) {
        return message(link, new Operation(operation, false, List.of()), List.of(), at);
    }

    static Message message(String link, Operation operation, List<Message.Binding> content, Position at) {
        return new Message(link, operation, Optional.empty(), content, List.of(), at);
    }

    static Expression number(int value, Position at) {
        return new Expression(Integer.toString(value), new Term.Numeral(value), at);
    }

    /** A boolean variable that starts false. Its name must be none that a user can write. */
    static Variable flag(String name, Position at) {
        return new Variable(name, Optional.of(simpleType("boolean")), Optional.of(truth(false, at)), at);
    }

    static Activity set(Variable flag, boolean value, Position at) {
        Copy copy = new Copy(truth(value, at), new Copy.At(new DataPath(flag.name(), List.of())));
        return new Activity.Assign(Header.at(at), List.of(copy));
    }

    static Expression valueOf(Variable variable, Position at) {
        return new Expression(variable.name(), new Term.Read(new DataPath(variable.name(), List.of())), at);
    }

    static Expression not(Expression condition) {
        Term negation = new Term.Call("not", List.of(condition.term()));
        return new Expression("not(" + condition.text() + ")", negation, condition.position());
    }

    static DataType simpleType(String name) {
        QName type = new QName(Namespaces.XSD, name);
        return new DataType(DataType.Kind.TYPE, type, Optional.empty());
    }

    private static Copy.Source truth(boolean value, Position at) {
        return new Copy.Computed(new Expression(value + "()", new Term.Call(Boolean.toString(value), List.of()), at));
    }
}
