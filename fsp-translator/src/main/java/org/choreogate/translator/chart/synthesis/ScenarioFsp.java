package org.choreogate.translator.chart.synthesis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.choreogate.checker.fsp.syntax.Body;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.Specification;
import org.choreogate.checker.lts.Lts;
import org.choreogate.connector.Identifiers;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.chart.Message;

/** The architecture model, the trace model and the constraints of some charts, as FSP. */
public final class ScenarioFsp {
    /** The parties together. */
    public static final String ARCHITECTURE = "ARCHITECTURE";

    /** The composite whose deadlocks are those of the charts. A run that a negative scenario rejects ends in an error. */
    public static final String DEADLOCKS = "DEADLOCK_CHECK";
    /** The composite whose violations are the implied scenarios. */
    public static final String IMPLIED = "IMPLIED_SCENARIO_CHECK";

    private final Scenarios scenarios;
    private final List<Definition> definitions = new ArrayList<>();

    private ScenarioFsp(Scenarios scenarios) {
        this.scenarios = scenarios;
    }

    public static Specification of(Scenarios scenarios) {
        return new ScenarioFsp(scenarios).specification();
    }

    private Specification specification() {
        Set<Message> drawn = Alphabet.messagesOf(scenarios.charts().positives());
        List<String> parties = new ArrayList<>();
        for (String party : new Alphabet(drawn).parties()) {
            Lts lts = scenarios.party(party);
            parties.add(define(
                    Identifiers.upper(party) + "_P" + (parties.size() + 1),
                    "What " + party + " does, knowing only its own messages.",
                    Role.PARTY,
                    lts,
                    (state, action) -> Automata.next(lts, state, action),
                    drawn.stream().filter(message -> message.involves(party)).toList()));
        }
        definitions.add(Definition.Composite.of(ARCHITECTURE, "The parties together.", parties));
        List<String> implied = new ArrayList<>(List.of(ARCHITECTURE));
        List<String> deadlocks = new ArrayList<>(implied);
        scenarios.constraints().forEach((negative, lts) -> {
            String name = Identifiers.upper(negative.name()) + "_N" + implied.size();
            IntBinaryOperator next = (state, action) -> Automata.next(lts, state, action);
            implied.add(define(
                    name,
                    "Prevents the negative scenario " + negative.name() + ".",
                    Role.CONSTRAINT,
                    lts,
                    next,
                    drawn));
            deadlocks.add(define(name + "_WATCH", "The same as a property.", Role.PROPERTY, lts, next, drawn));
        });
        TraceModel traces = scenarios.traces();
        implied.add(define(
                "TRACE_MODEL",
                "The runs that the charts specify" + (traces.bound().isPresent() ? ", up to a bound." : "."),
                Role.PROPERTY,
                traces.automaton(),
                traces::next,
                drawn));
        definitions.add(Definition.Composite.of(DEADLOCKS, "Only its deadlocks count.", deadlocks));
        definitions.add(Definition.Composite.of(IMPLIED, "Each violation is an implied scenario.", implied));
        return new Specification(definitions);
    }

    private enum Role {
        PARTY,
        CONSTRAINT,
        PROPERTY
    }

    /** Parties that have all ended do {@code complete}, and then {@code finished} for ever. */
    private String define(
            String name, String comment, Role role, Lts lts, IntBinaryOperator next, Collection<Message> messages) {
        List<String> labels = scenarios.alphabet().labels();
        int[] actions = messages.stream()
                .mapToInt(scenarios.alphabet()::numberOf)
                .sorted()
                .toArray();
        List<Definition.Local> locals = new ArrayList<>();
        boolean ends = false;
        for (int state = 0; state < lts.states(); state++) {
            List<Body.Branch> branches = new ArrayList<>();
            for (int action : actions) {
                int target = next.applyAsInt(state, action);
                if (target != Automata.NOWHERE) {
                    branches.add(Body.Branch.of(labels.get(action), Body.local("Q" + target)));
                }
            }
            if (role == Role.PARTY && lts.isEnd(state)) {
                branches.add(Body.Branch.of(Conversation.COMPLETE, Body.local("OVER")));
                ends = true;
            }
            locals.add(Definition.Local.of("Q" + state, "", Body.choice(branches)));
        }
        if (ends) {
            locals.add(Definition.Local.of(
                    "OVER", "", Body.choice(List.of(Body.Branch.of(Conversation.FINISHED, Body.local("OVER"))))));
        }
        List<String> alphabet =
                new ArrayList<>(IntStream.of(actions).mapToObj(labels::get).toList());
        if (role == Role.PARTY) {
            alphabet.addAll(List.of(Conversation.COMPLETE, Conversation.FINISHED));
        }
        Definition.Primitive plain = Definition.Primitive.of(name, comment, locals, alphabet);
        definitions.add(new Definition.Primitive(
                role == Role.PROPERTY ? Set.of(Definition.Modifier.PROPERTY) : Set.of(),
                name,
                List.of(),
                plain.body(),
                locals,
                plain.extension(),
                List.of(),
                null,
                comment,
                plain.at()));
        return name;
    }
}
