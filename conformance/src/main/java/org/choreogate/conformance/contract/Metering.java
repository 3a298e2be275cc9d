package org.choreogate.conformance.contract;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.PseudoExpression;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.TailCallLoop;
import net.sf.saxon.expr.accum.Accumulator;
import net.sf.saxon.expr.instruct.Actor;
import net.sf.saxon.expr.sort.DocumentSorter;
import net.sf.saxon.functions.hof.UserFunctionReference;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.style.StylesheetPackage;
import net.sf.saxon.trace.TraceableComponent;
import net.sf.saxon.trans.KeyDefinition;
import net.sf.saxon.trans.KeyDefinitionSet;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.XPathException;

/**
 * Makes compiled code {@link Metered} wherever work can pile up: at each call of a template or function, each round of
 * a loop, and each number of a range. It must be done before the code first runs.
 */
final class Metering {
    private final Set<Object> done = Collections.newSetFromMap(new IdentityHashMap<>());

    void stylesheet(XsltExecutable executable) throws XPathException {
        StylesheetPackage all = executable.getUnderlyingCompiledStylesheet().getTopLevelPackage();
        for (Component component : all.getComponentIndex().values()) {
            if (component.getActor() instanceof Mode mode) {
                rules(mode);
            } else {
                actor(component.getActor());
            }
        }
        for (KeyDefinitionSet keys : all.getKeyManager().getAllKeyDefinitionSets()) {
            for (KeyDefinition key : keys.getKeyDefinitions()) {
                inside(key.getMatch());
                actor(key);
            }
        }
        if (all.getAccumulatorRegistry() != null) {
            for (Accumulator accumulator : all.getAccumulatorRegistry().getAllAccumulators()) {
                body(accumulator, accumulator.getInitialValueExpression(), accumulator::setInitialValueExpression);
                rules(accumulator.getPreDescentRules());
                rules(accumulator.getPostDescentRules());
            }
        }
    }

    private void rules(Mode mode) throws XPathException {
        mode.processRules(rule -> {
            inside(rule.getPattern());
            if (rule.getAction() instanceof TraceableComponent action) {
                body(action, action.getBody(), action::setBody);
            }
        });
    }

    private void actor(Actor actor) {
        body(actor, actor.getBody(), actor::setBody);
    }

    private void body(Object owner, Expression body, Consumer<Expression> replace) {
        if (body != null && done.add(owner)) {
            inside(body);
            replace.accept(new Metered(body));
        }
    }

    void inside(Expression parent) {
        if (parent instanceof UserFunctionReference reference && reference.getNominalTarget() != null) {
            actor(reference.getNominalTarget());
        }
        for (Operand operand : parent.operands()) {
            Expression child = operand.getChildExpression();
            if (child instanceof Metered) {
                continue;
            }
            inside(child);
            // Saxon counts on the class of some operands.
            if (!operand.getOperandRole().isConstrainedClass()
                    && !(child instanceof PseudoExpression)
                    && !(parent instanceof SlashExpression && child instanceof AxisExpression)
                    && (operand.isEvaluatedRepeatedly()
                            || parent instanceof TailCallLoop
                            || child instanceof SystemFunctionCall
                            || (parent instanceof DocumentSorter && child instanceof SlashExpression)
                            || Metered.isRange(child))) {
                operand.setChildExpression(new Metered(child));
            }
        }
    }
}
