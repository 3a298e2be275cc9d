package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Declarations;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.source.ProcessSource;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.XmlElement;

/** The lowering of one process: the parts that do it, and what they gather besides activities. */
public final class Lowering {
    final ProcessSource source;
    final Definitions definitions;
    final Role role;
    final Expressions expressions;
    final Copies copies = new Copies(this);
    final Messages messages = new Messages(this);
    final Activities activities = new Activities(this);
    final Scopes scopes = new Scopes(this);
    final Extensions extensions = new Extensions(this);
    final Annotations annotations = new Annotations(this);
    final SubProcesses subProcesses = new SubProcesses(this);
    final Signals signals = new Signals(this);

    private final Map<String, Link> links = new LinkedHashMap<>();
    private final Map<String, Variable> impliedVariables = new LinkedHashMap<>();
    private final Set<Deployment.Unchecked> unchecked = new LinkedHashSet<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    private Lowering(ProcessSource source, Role role) {
        this.source = source;
        this.definitions = source.definitions();
        this.role = role;
        this.expressions = new Expressions(source.root(), definitions);
    }

    /** @param addressed whether a descriptor shows that its engine delivers callbacks by WS-Addressing */
    public static Party lower(ProcessSource source, Role role, boolean addressed, ValueTypes valueTypes) {
        return new Lowering(source, role).party(addressed, valueTypes);
    }

    private Party party(boolean addressed, ValueTypes valueTypes) {
        XmlElement root = source.root();
        extensions.checkDeclarations();
        Context context = Context.TOP.within(root);
        Activity.Scope scope = scopes.scope(root, activities.header(root, context), context, List.of());
        Activity body = source.isAbstract() && !canStart(scope)
                ? startedByMessage(scope.body()).orElse(scope.body())
                : scope.body();
        Activity.Scope whole = new Activity.Scope(
                scope.header(),
                withImplied(scope.declarations()),
                scope.handlers(),
                false,
                scope.exitsOnStandardFault(),
                body);
        boolean routesByAddress =
                addressed || root.namespaces().containsValue(Namespaces.ORACLE) || source.isAbstract();
        return new Party(
                new BpelProcess(source.name(), source.isAbstract(), routesByAddress, whole, valueTypes),
                source.document(),
                definitions,
                Collections.unmodifiableMap(links),
                List.copyOf(unchecked),
                List.copyOf(diagnostics));
    }

    /** The namespace of the process's standard elements. */
    String namespace() {
        return source.root().namespace();
    }

    void unchecked(String reason, XmlElement where) {
        unchecked.add(new Deployment.Unchecked(reason, where.position()));
    }

    void diagnose(String rule, String message, String subject, XmlElement where) {
        String process = source.name().getLocalPart();
        diagnostics.add(new Diagnostic(rule, message, where.position(), process + " " + subject, List.of(process)));
    }

    /** Notes a partner link, and gives its name. One that the user did not declare is declared by the process. */
    String add(Link link) {
        links.putIfAbsent(link.name(), link);
        return link.name();
    }

    /** Has the process declare a variable that the user did not. */
    void add(Variable variable) {
        impliedVariables.putIfAbsent(variable.name(), variable);
    }

    private Declarations withImplied(Declarations written) {
        List<PartnerLink> partnerLinks = new ArrayList<>(written.partnerLinks());
        for (Link link : links.values()) {
            if (link.kind() != Link.Kind.DECLARED) {
                partnerLinks.add(link.declaration());
            }
        }
        List<Variable> variables = new ArrayList<>(written.variables());
        variables.addAll(impliedVariables.values());
        return new Declarations(partnerLinks, variables, written.exchanges(), written.correlationSets());
    }

    private static boolean canStart(Activity activity) {
        return (activity instanceof Activity.Receive receive && receive.createsInstance())
                || (activity instanceof Activity.Pick pick && pick.createsInstance())
                || activity.children().stream().anyMatch(Lowering::canStart);
    }

    /** An abstract process that awaits a message first may leave out that this message starts it. */
    private static Optional<Activity> startedByMessage(Activity first) {
        if (first instanceof Activity.Receive receive) {
            return Optional.of(new Activity.Receive(receive.header(), receive.message(), true));
        }
        if (first instanceof Activity.Pick pick && pick.alarms().isEmpty()) {
            return Optional.of(new Activity.Pick(pick.header(), pick.messages(), pick.alarms(), true));
        }
        if (first instanceof Activity.Scope scope) {
            return startedByMessage(scope.body()).map(body -> Steps.withBody(scope, body));
        }
        if (first instanceof Activity.Sequence sequence) {
            List<Activity> children = new ArrayList<>(sequence.children());
            children.removeIf(child ->
                    child instanceof Activity.Empty && child.header().sources().isEmpty());
            return children.stream()
                    .findFirst()
                    .flatMap(Lowering::startedByMessage)
                    .map(start -> {
                        children.set(0, start);
                        return new Activity.Sequence(sequence.header(), List.copyOf(children));
                    });
        }
        return Optional.empty();
    }
}
