package org.choreogate.conformance.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.sf.saxon.s9api.XdmValue;
import org.choreogate.conformance.Rule;
import org.jspecify.annotations.Nullable;

/**
 * One call under one contract. The order is: invariant, precondition, call, postcondition or signals, invariant. The
 * first breach of a call is its only one, since the later ones would follow from it.
 */
final class Obligation {
    private final Terms terms;
    private final Terms.Operation operation;
    private final List<Terms.Case> applied = new ArrayList<>(1);
    private @Nullable XdmValue request;
    private @Nullable XdmValue answer;
    private @Nullable XdmValue[] atRequest = new XdmValue[0];
    private @Nullable Breach breach;
    private boolean reported;

    Obligation(Terms terms, Terms.Operation operation) {
        this.terms = terms;
        this.operation = operation;
    }

    /** The breach that the last step found, once. */
    Optional<Breach> takeBreach() {
        Optional<Breach> found = reported ? Optional.empty() : Optional.ofNullable(breach);
        reported = breach != null;
        return found;
    }

    /** @param message null if no clause needs it, or it cannot be seen */
    Ledger call(Ledger ledger, @Nullable XdmValue message) {
        request = message;
        Account account = ledger.accounts.get(terms.name);
        if (account == null) {
            account = holdInvariants(initial(ledger), false, Breach.Blame.PROVIDER, "before the first call");
        }
        atRequest = account.values;
        boolean mayApply = operation.cases().isEmpty();
        String undefined = null;
        List<Clause> unmet = new ArrayList<>();
        for (Terms.Case one : operation.cases()) {
            try {
                Outcome outcome = test(one.requires(), atRequest, atRequest);
                mayApply |= outcome.broken() == null;
                if (outcome.broken() != null) {
                    unmet.add(outcome.broken());
                } else if (outcome.known()) {
                    applied.add(one);
                }
            } catch (Clause.Undefined e) {
                undefined = undefined == null ? "the precondition " + e.getMessage() : undefined;
            }
        }
        if (undefined != null) {
            note(Rule.CONTRACT_UNDEFINED, Breach.Blame.CONTRACT, undefined, !mayApply);
        } else if (!mayApply) {
            String clauses = unmet.stream().map(Clause::toString).collect(Collectors.joining(" nor "));
            note(
                    Rule.PRECONDITION_VIOLATION,
                    Breach.Blame.CALLER,
                    (unmet.size() > 1 ? "the request meets neither " : "the request does not meet ") + clauses,
                    true);
        }
        return terms.states.isEmpty() && !account.broken ? ledger : ledger.with(terms.name, account);
    }

    private @Nullable XdmValue[] initial(Ledger ledger) {
        @Nullable XdmValue[] values = new XdmValue[terms.states.size()];
        for (int state = 0; state < values.length && ledger.fresh; state++) {
            values[state] = evaluate(terms.initial.get(state), values, "the initial value ");
        }
        return values;
    }

    /** A normal reply, which is when the call takes effect. A one-way call is its own. */
    Ledger reply(Ledger ledger, @Nullable XdmValue message, Breach.Blame blame) {
        answer = message;
        Account before = account(ledger);
        @Nullable XdmValue[] after = before.values.clone();
        operation.updates().forEach((state, update) -> after[state] = evaluate(update, before.values, "the update "));
        applied.forEach(one -> hold(one.ensures(), after, before.values, "the postcondition "));
        return operation.updates().isEmpty()
                ? ledger
                : ledger.with(terms.name, holdInvariants(after, before.broken, blame, "after the call"));
    }

    /** @param name that of a declared fault, or empty */
    void fault(Ledger ledger, String name, @Nullable XdmValue detail) {
        answer = detail;
        @Nullable XdmValue[] values = account(ledger).values;
        for (Terms.Case one : applied) {
            List<Clause> conditions = one.signals().stream()
                    .filter(signal -> signal.fault().isEmpty() || signal.fault().equals(name))
                    .map(Terms.Signal::condition)
                    .toList();
            hold(
                    conditions,
                    values,
                    values,
                    "the condition for " + (name.isEmpty() ? "a fault " : "the fault " + name + " "));
        }
    }

    /** Nobody knows whether the call took effect. */
    Ledger lose(Ledger ledger) {
        Account account = account(ledger);
        @Nullable XdmValue[] values = account.values.clone();
        operation.updates().keySet().forEach(state -> values[state] = null);
        return operation.updates().isEmpty() ? ledger : ledger.with(terms.name, new Account(values, account.broken));
    }

    private Account account(Ledger ledger) {
        Account account = ledger.accounts.get(terms.name);
        return account == null ? new Account(new XdmValue[terms.states.size()], false) : account;
    }

    /** A call that changes nothing may have read the state at any time since its request. */
    private void hold(List<Clause> clauses, @Nullable XdmValue[] now, @Nullable XdmValue[] old, String what) {
        try {
            Clause broken = test(clauses, now, old).broken();
            boolean overtaken = Arrays.equals(now, old) && !Arrays.equals(old, atRequest);
            if (broken != null
                    && !(overtaken && test(clauses, atRequest, atRequest).broken() == null)) {
                note(Rule.POSTCONDITION_VIOLATION, Breach.Blame.PROVIDER, what + broken + " does not hold", true);
            }
        } catch (Clause.Undefined e) {
            note(Rule.CONTRACT_UNDEFINED, Breach.Blame.CONTRACT, what + e.getMessage(), true);
        }
    }

    private Account holdInvariants(@Nullable XdmValue[] values, boolean wasBroken, Breach.Blame blame, String when) {
        try {
            Clause broken = test(terms.invariants, values, values).broken();
            if (broken != null && !wasBroken) {
                note(Rule.INVARIANT_VIOLATION, blame, "the invariant " + broken + " does not hold " + when, true);
            }
            return new Account(values, broken != null);
        } catch (Clause.Undefined e) {
            if (!wasBroken) {
                note(Rule.CONTRACT_UNDEFINED, Breach.Blame.CONTRACT, "the invariant " + e.getMessage(), true);
            }
            return new Account(values, true);
        }
    }

    /**
     * @param broken the first clause that is false
     * @param known whether every clause before it could be judged
     */
    private record Outcome(@Nullable Clause broken, boolean known) {}

    private Outcome test(List<Clause> clauses, @Nullable XdmValue[] now, @Nullable XdmValue[] old)
            throws Clause.Undefined {
        boolean known = true;
        for (Clause clause : clauses) {
            Optional<Boolean> truth = clause.test(variable -> value(variable, now, old));
            if (!truth.orElse(true)) {
                return new Outcome(clause, known);
            }
            known &= truth.isPresent();
        }
        return new Outcome(null, known);
    }

    private @Nullable XdmValue evaluate(Clause clause, @Nullable XdmValue[] values, String what) {
        try {
            return clause.evaluate(variable -> value(variable, values, values));
        } catch (Clause.Undefined e) {
            note(Rule.CONTRACT_UNDEFINED, Breach.Blame.CONTRACT, what + e.getMessage(), true);
            return null;
        }
    }

    private @Nullable XdmValue value(String variable, @Nullable XdmValue[] now, @Nullable XdmValue[] old) {
        return switch (variable) {
            case Terms.REQUEST -> request;
            case Terms.RESPONSE, Terms.FAULT -> answer;
            default ->
                variable.startsWith(Terms.OLD)
                        ? old[terms.states.indexOf(variable.substring(Terms.OLD.length()))]
                        : now[terms.states.indexOf(variable)];
        };
    }

    private void note(Rule rule, Breach.Blame blame, String text, boolean refuses) {
        if (breach == null || (reported && !breach.refuses())) {
            breach = new Breach(rule, blame, "under the contract " + terms.name + ", " + text, refuses);
            reported = false;
        }
    }
}
