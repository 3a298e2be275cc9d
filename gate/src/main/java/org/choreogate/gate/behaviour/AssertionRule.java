package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.choreogate.bpel.model.Position;
import org.choreogate.checker.analysis.Limit;
import org.choreogate.checker.analysis.LimitReached;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.analysis.Outcome;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.ltl.Assertion;
import org.choreogate.checker.ltl.AssertionCheck;
import org.choreogate.checker.ltl.Violation;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Assembly;
import org.choreogate.connector.Machine;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Conversation;

/**
 * A user's {@code assert}. Its positions are the start of the conversation and the actions that it names, so that it
 * does not depend on how the translation orders anything else.
 */
record AssertionRule(Assertion assertion, Position position) implements UserRules.Rule {
    private static final String START = "seen";

    @Override
    public String name() {
        return assertion.name();
    }

    @Override
    public Set<String> labels() {
        return assertion.actions();
    }

    /** FSP has processes only for the parts that promise nothing, so an export is held to those alone. */
    @Override
    public List<Definition.Primitive> observers(Conversation conversation, Assembly assembly) {
        announcer(conversation, assembly);
        for (Lts guard : AssertionCheck.guards(assertion, announcements(), Limits.none())) {
            Machine machine = assembly.machine("ASSERT_" + name(), "The assertion " + name() + " in " + position);
            for (int state = 0; state < guard.states(); state++) {
                machine.addState("S", "");
            }
            for (int state = 0; state < guard.states(); state++) {
                for (int edge = guard.first(state); edge < guard.first(state + 1); edge++) {
                    int target = guard.target(edge) == Lts.ERROR ? Machine.ERROR : guard.target(edge);
                    machine.add(state, guard.alphabet().get(guard.action(edge)), target);
                }
            }
        }
        return assembly.finish().toFsp();
    }

    /** The action that each of the announcer's own labels stands for. */
    private Map<String, String> announcements() {
        Map<String, String> actions = new LinkedHashMap<>();
        actions.put(START, "");
        labels().forEach(name -> actions.put(announcement(name), name));
        return actions;
    }

    private static String announcement(String name) {
        return START + "." + name;
    }

    /** A label of the model may stand for several public names. This process follows it with one step for each. */
    private void announcer(Conversation conversation, Assembly assembly) {
        Machine machine = assembly.machine("SEEN_" + name(), "The actions that the assertion " + name() + " names");
        int start = machine.addState("START", "");
        int ready = machine.addState("READY", "");
        machine.add(start, START, ready);
        announcements().keySet().forEach(machine::know);
        Map<List<String>, Integer> pending = new HashMap<>(Map.of(List.of(), ready));
        conversation.labelsFor(labels()).forEach((label, names) -> {
            int next = ready;
            for (int i = names.size() - 1; i >= 0; i--) {
                int after = next;
                next = pending.computeIfAbsent(names.subList(i, names.size()), rest -> {
                    int state = machine.addState("TELL", "");
                    machine.add(state, announcement(rest.get(0)), after);
                    return state;
                });
            }
            machine.add(ready, label, next);
        });
    }

    @Override
    public List<Finding> check(Composed model, UserRules.Searcher searcher) {
        Assembly assembly = new Assembly("");
        announcer(model.conversation(), assembly);
        Set<String> overflows = model.conversation().overflows();
        Composed watched = model.with(assembly.finish().toFsp());
        List<Finding> findings = new ArrayList<>();
        searcher.search(limits -> {
            AssertionCheck check = new AssertionCheck(watched.network(), announcements(), overflows, true, limits);
            Optional<Limit> stop = Optional.empty();
            try {
                check.check(assertion).ifPresent(violation -> findings.add(explain(watched, violation)));
            } catch (LimitReached e) {
                stop = Optional.of(e.limit());
            }
            return new Outcome(List.of(), stop, check.states(), check.transitions(), Optional.empty());
        });
        return findings;
    }

    private Finding explain(Composed model, Violation violation) {
        List<String> run = violation.run();
        Story.Teller teller = new Story.Teller(model, run);
        String entries = model.conversation().entries().name();
        List<String> parties = model.conversation().entries().parties();
        if (violation.recurring().isPresent()) {
            String message = "the conversation of " + entries
                    + (run.contains(Conversation.COMPLETE) ? " can end" : " can go on, or wait, for good")
                    + " without fulfilling the assertion " + name();
            return teller.whole().finding("property-violation", message, position, name() + " " + entries, parties);
        }
        String last = announcements().getOrDefault(run.get(run.size() - 1), "");
        String message = "the assertion " + name() + " fails " + (last.isEmpty() ? "from the start" : "at " + last);
        return teller.ofLastStep().finding("property-violation", message, position, name(), parties);
    }
}
