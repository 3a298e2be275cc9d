package org.choreogate.gate.adaptation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Handlers;
import org.choreogate.bpel.model.Header;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Operation;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.Variable;
import org.choreogate.conformance.model.Signature;
import org.choreogate.gate.monitor.Directory;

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

    /** The steps, of which any of these faults skips the rest. */
    static Activity catching(Header at, Set<QName> faults, List<Variable> variables, List<Activity> steps) {
        List<Handlers.Catch> catches = faults.stream()
                .map(name -> new Handlers.Catch(Optional.of(name), Optional.empty(), new Activity.Empty(at)))
                .toList();
        return scope(at, variables, catches, Optional.empty(), new Activity.Sequence(at, steps));
    }

    static Copy copy(Header at, DataPath from, DataPath to) {
        return new Copy(
                new Copy.Computed(new Expression(from.variable(), new Term.Read(from), at.position())),
                new Copy.At(to));
    }

    static Operation operationOf(Directory.Listing target) {
        Signature signature = target.signature();
        String namespace = QName.valueOf(signature.portType()).getNamespaceURI();
        return new Operation(
                signature.operation(),
                signature.hasReply(),
                signature.faults().stream()
                        .map(fault -> new Fault(new QName(namespace, fault.name()), Optional.empty()))
                        .toList());
    }
}
