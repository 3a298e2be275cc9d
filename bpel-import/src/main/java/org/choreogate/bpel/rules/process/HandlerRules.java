package org.choreogate.bpel.rules.process;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.lower.Names;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.Fault;

/** Scopes and their handlers hold what they must, and the activities that belong in handlers stand there. */
final class HandlerRules {
    private static final Set<String> STANDARD_FAULTS = Set.of(
            "ambiguousReceive",
            "completionConditionFailure",
            "conflictingReceive",
            "conflictingRequest",
            "correlationViolation",
            "invalidBranchCondition",
            "invalidExpressionValue",
            "invalidVariables",
            "mismatchedAssignmentFailure",
            "missingReply",
            "missingRequest",
            "scopeInitializationFailure",
            "selectionFailure",
            "subLanguageExecutionFault",
            "uninitializedPartnerRole",
            "uninitializedVariable",
            "unsupportedReference",
            "xsltInvalidSource",
            "xsltStylesheetNotFound");

    private final Inspection process;

    /** The scopes and invokes that each scope can compensate, by name. */
    private final Map<Node, Map<String, Node>> enclosed = new HashMap<>();

    HandlerRules(Inspection process) {
        this.process = process;
    }

    void check() {
        process.all("scope", "invoke").forEach(this::checkScope);
        process.all("catch").forEach(this::checkCatch);
        for (Node handlers : process.all("faultHandlers", "invoke")) {
            process.distinct(
                    "SA00093",
                    handlers.children("catch"),
                    this::selector,
                    key -> "Two <catch> elements select the same faults.");
        }
        requireChild("SA00080", "faultHandlers", "catch", "catchAll");
        requireChild("SA00083", "eventHandlers", "onEvent", "onAlarm", "onMessage");
        for (Node rethrow : process.all("rethrow")) {
            if (rethrow.enclosing(outer -> outer.is("catch", "catchAll")).isEmpty()) {
                process.report("SA00006", rethrow, rethrow.label() + " stands outside any fault handler.");
            }
        }
        process.all("compensate", "compensateScope").forEach(this::checkCompensate);
    }

    private void checkScope(Node scope) {
        if (scope.isYes("isolated")
                && scope.enclosing(outer -> outer.isYes("isolated")).isPresent()) {
            process.report("SA00091", scope, scope.label() + " is isolated, and lies in another isolated scope.");
        }
        Node owner = scope.enclosing(outer -> outer.is("process", "scope") || outer.isHandler())
                .orElseThrow();
        if (owner.isHandler()
                && process.isStandard()
                && !scope.children("compensationHandler").isEmpty()) {
            process.report(
                    "SA00079", scope, scope.label() + " is outermost in a handler, so nothing can compensate it.");
        }
        Map<String, Node> peers = enclosed.computeIfAbsent(owner, unused -> new HashMap<>());
        scope.get("name").ifPresent(name -> {
            Node earlier = peers.get(name);
            if (earlier == null || !earlier.actsAsScope()) {
                peers.put(name, scope);
            } else if (scope.actsAsScope() && process.isStandard()) {
                process.report(
                        "SA00092", scope, "Two scopes directly inside " + owner.label() + " are named " + name + ".");
            }
        });
    }

    private void checkCatch(Node handler) {
        if (!process.isStandard()) {
            return;
        }
        boolean exits = handler.enclosing(outer -> outer.has("exitOnStandardFault"))
                .filter(outer -> outer.isYes("exitOnStandardFault"))
                .isPresent();
        Names.fault(handler.xml)
                .filter(name -> exits && name.getNamespaceURI().equals(Fault.STANDARD))
                .map(QName::getLocalPart)
                .filter(STANDARD_FAULTS::contains)
                .ifPresent(name -> process.report(
                        "SA00003", handler, "The handler for " + name + " can never run under exitOnStandardFault."));
        int typings = DeclarationRules.typings(handler);
        if (typings > 1 || (process.isComplete() && handler.has("faultVariable") != (typings == 1))) {
            process.report(
                    "SA00081",
                    handler,
                    "A faultVariable needs just one of faultMessageType and faultElement, and they need it.");
        }
    }

    /** What a catch selects faults by, unless some of that is opaque. */
    private Optional<List<Object>> selector(Node handler) {
        if (handler.xml.attributes().containsValue(Names.OPAQUE)) {
            return Optional.empty();
        }
        Optional<DataType> type = handler.get("faultVariable").flatMap(name -> process.scoping.typeOf(handler, name));
        return Optional.of(List.of(
                Names.fault(handler.xml),
                handler.reference("faultMessageType"),
                handler.reference("faultElement"),
                process.isStandard() ? "" : type.isPresent() ? type : handler.get("faultVariable")));
    }

    private void requireChild(String rule, String list, String... kinds) {
        for (Node handlers : process.all(list)) {
            if (process.isComplete() && handlers.children.stream().noneMatch(child -> child.is(kinds))) {
                process.report(rule, handlers, "<" + list + "> holds no handler.");
            }
        }
    }

    private void checkCompensate(Node activity) {
        Optional<String> target = activity.get("target");
        Optional<Node> handler = activity.enclosing(Node::isHandler);
        if (handler.isEmpty()) {
            process.report(
                    activity.has("target") ? "SA00007" : "SA00008",
                    activity,
                    activity.label() + " stands outside any fault, compensation or termination handler.");
        } else if (target.isPresent() && process.isComplete()) {
            Node owner = handler.get().enclosing(Node::actsAsScope).orElseThrow();
            Node scope = enclosed.getOrDefault(owner, Map.of()).get(target.get());
            if (scope == null) {
                process.report(
                        "SA00077",
                        activity,
                        "No scope named " + target.get() + " lies directly inside " + owner.label() + ".");
            } else if (process.isStandard()
                    && scope.children.stream()
                            .noneMatch(
                                    child -> child.is("faultHandlers", "catch", "catchAll", "compensationHandler"))) {
                process.report(
                        "SA00078", activity, "The target " + scope.label() + " has no fault or compensation handler.");
            }
        }
    }
}
