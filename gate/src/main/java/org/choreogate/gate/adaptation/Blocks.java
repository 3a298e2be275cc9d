package org.choreogate.gate.adaptation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Variable;

/** The plain activities and paths that woven advice is made of. */
final class Blocks {
    private Blocks() {}

    static QName fault(String whatTheProcessHas) {
        return new QName(Fault.OF_ADVICE, whatTheProcessHas);
    }

    static Activity raise(QName name, Header at) {
        return new Activity.Throw(at, new Fault(name, Optional.empty()));
    }

    static Activity skip(QName name, Set<QName> caught, Header at) {
        caught.add(name);
        return raise(name, at);
    }

    static Activity scope(
            Header at, List<Variable> variables, List<Handlers.Catch> catches, Optional<Activity> all, Activity body) {
        return new Activity.Scope(
                at,
                new Declarations(List.of(), variables, List.of(), List.of()),
                new Handlers(catches, all, Optional.empty(), Optional.empty(), List.of(), List.of()),
                false,
                false,
                body);
    }

    static Activity assign(Header at, List<Copy> copies) {
        return new Activity.Assign(
                new Header(
                        Optional.of(Header.ADVICE_BOOKKEEPING),
                        at.position(),
                        List.of(),
                        Optional.empty(),
                        true,
                        List.of()),
                copies);
    }

    static Activity forget(String variable, Header at) {
        return assign(at, List.of(new Copy(new Copy.Unknown(), new Copy.At(whole(variable)))));
    }

    static List<Message.Binding> held(String variable) {
        return List.of(new Message.Binding(Optional.empty(), variable));
    }

    static DataPath whole(String variable) {
        return new DataPath(variable, List.of());
    }

    static DataPath inMessage(String variable, Message.Binding binding) {
        return new DataPath(variable, binding.part().stream().toList());
    }
}
