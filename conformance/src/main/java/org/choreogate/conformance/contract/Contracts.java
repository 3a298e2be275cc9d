package org.choreogate.conformance.contract;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.XdmValue;
import org.choreogate.conformance.Event;
import org.choreogate.conformance.model.Contract;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Signature;

/** The contracts on one operation. It is immutable. */
public final class Contracts {
    private final List<Terms> terms;
    private final Signature signature;
    private final boolean readsRequest;
    private final boolean readsAnswer;

    private Contracts(List<Terms> terms, Signature signature) {
        this.terms = terms;
        this.signature = signature;
        readsRequest = uses(Terms.REQUEST);
        readsAnswer = uses(Terms.RESPONSE) || uses(Terms.FAULT);
    }

    /** @throws ContractException if an expression is wrong */
    public static void compile(Contract contract) {
        var unused = new Terms(contract);
    }

    /**
     * The contracts of each route that has any, by its number.
     *
     * @throws ContractException if an expression is wrong
     */
    public static Map<Integer, Contracts> of(MonitorModel model) {
        Map<String, List<Terms>> byPortType = new HashMap<>();
        model.contracts().forEach(contract -> byPortType
                .computeIfAbsent(contract.portType(), key -> new ArrayList<>())
                .add(new Terms(contract)));
        Map<Integer, Contracts> byRoute = new HashMap<>();
        for (int route = 0; route < model.routes().size(); route++) {
            Signature signature = model.routes().get(route).signature();
            List<Terms> applying = byPortType.getOrDefault(signature.portType(), List.of()).stream()
                    .filter(one -> !one.invariants.isEmpty() || one.operations.containsKey(signature.operation()))
                    .toList();
            if (!applying.isEmpty()) {
                byRoute.put(route, new Contracts(applying, signature));
            }
        }
        return byRoute;
    }

    private Terms.Operation operation(Terms contract) {
        return contract.operations.getOrDefault(signature.operation(), Terms.Operation.FREE);
    }

    private boolean uses(String variable) {
        return terms.stream().anyMatch(contract -> operation(contract).uses(variable));
    }

    public boolean reads(boolean request) {
        return request ? readsRequest : readsAnswer;
    }

    /** Whether a call changes some state. */
    public boolean updates() {
        return terms.stream()
                .anyMatch(contract -> !operation(contract).updates().isEmpty());
    }

    public Call newCall() {
        return new Call();
    }

    /** One call, from its request to its outcome. Each step gives the ledger after it, and changes no other. */
    public final class Call {
        private final List<Obligation> obligations = terms.stream()
                .map(contract -> new Obligation(contract, operation(contract)))
                .toList();

        public Ledger request(Ledger ledger, Tree request) {
            Ledger result = ledger;
            for (Obligation obligation : obligations) {
                result = obligation.call(result, readsRequest ? (XdmValue) request.element() : null);
                result = signature.hasReply() ? result : obligation.reply(result, null, Breach.Blame.CALLER);
            }
            return result;
        }

        public Ledger outcome(Ledger ledger, Event event, Tree answer) {
            Ledger result = ledger;
            XdmValue element = readsAnswer ? (XdmValue) answer.element() : null;
            for (Obligation obligation : obligations) {
                if (signature.hasReply() && event.kind() == Event.Kind.RESPONSE) {
                    result = obligation.reply(result, element, Breach.Blame.PROVIDER);
                } else if (signature.hasReply() && event.kind() == Event.Kind.FAULT) {
                    obligation.fault(result, event.fault(), element);
                } else {
                    result = obligation.lose(result);
                }
            }
            return result;
        }

        /** What the last step found. */
        public List<Breach> takeBreaches() {
            return obligations.stream()
                    .flatMap(obligation -> obligation.takeBreach().stream())
                    .toList();
        }
    }
}
