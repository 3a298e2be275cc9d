package org.choreogate.translator.control;

import java.util.Optional;
import org.choreogate.bpel.model.Expression;
import org.choreogate.translator.data.Condition;
import org.choreogate.translator.data.DataSteps;
import org.choreogate.translator.data.Evaluator;

/** Conditions. Each is the thread's own choice among the outcomes that the tracked data leave open. */
final class Decisions {
    private final Expression expression;
    private final Context context;

    /** Where a test leads, and what the whole condition has then come to, if that is settled. */
    private record Target(int state, Optional<Boolean> truth) {}

    private Decisions(Expression expression, Context context) {
        this.expression = expression;
        this.context = context;
    }

    /** A condition on variables, which their data can make fail. */
    static void branch(Expression condition, Context context, int from, int yes, int no) {
        join(condition, context, from, yes, no);
        if (Evaluator.constantTruth(condition.term()).isEmpty()) {
            Outages.ofCondition(context, from, condition.position());
        }
    }

    /** A condition that cannot fail, such as one on links. */
    static void join(Expression condition, Context context, int from, int yes, int no) {
        new Decisions(condition, context)
                .branch(
                        Condition.of(condition.term()),
                        from,
                        new Target(yes, Optional.of(true)),
                        new Target(no, Optional.of(false)));
    }

    private void branch(Condition condition, int from, Target yes, Target no) {
        if (condition instanceof Condition.Not not) {
            branch(not.operand(), from, no, yes);
        } else if (condition instanceof Condition.Both both) {
            int middle = context.strand().state("TEST");
            branch(both.left(), from, new Target(middle, Optional.empty()), no);
            branch(both.right(), middle, yes, no);
        } else if (condition instanceof Condition.Test test) {
            String text = expression.text().isEmpty()
                    ? "an opaque condition"
                    : expression.text().replaceAll("\\s+", " ");
            boolean isConstant = Evaluator.constantTruth(expression.term()).isPresent();
            for (DataSteps.Result result : context.instance().data.test(test.term(), text, context.variables())) {
                Target target = result.truth() ? yes : no;
                String label = context.strand()
                        .edge(
                                from,
                                target.truth()
                                        .map(truth -> truth ? "yes" : "no")
                                        .orElse("test"),
                                target.state());
                result.effect().accept(label);
                if (!isConstant) {
                    String outcome = target.truth()
                            .map(truth -> "finds " + text + " to be " + truth)
                            .orElse("");
                    context.decide(
                            label,
                            outcome,
                            result.isAssumed() ? Optional.of(text) : Optional.empty(),
                            expression.position());
                }
            }
        }
    }
}
