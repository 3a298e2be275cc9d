package org.choreogate.conformance.contract;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.RangeExpression;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.BooleanEvaluator;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.elab.UnicodeStringEvaluator;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.IntegerRange;
import org.jspecify.annotations.Nullable;

/**
 * An expression that draws on the {@link Budget} before it is evaluated. Saxon cannot be interrupted, and its own
 * tracing would turn tail calls into deep ones, so {@link Metering} puts this into the compiled tree.
 */
final class Metered extends UnaryExpression {
    Metered(Expression base) {
        super(base);
        ExpressionTool.copyLocationInfo(base, this);
    }

    static boolean isRange(Expression expression) {
        return expression instanceof RangeExpression
                || (expression instanceof Literal literal && literal.getGroundedValue() instanceof IntegerRange);
    }

    @Override
    protected OperandRole getOperandRole() {
        return OperandRole.SAME_FOCUS_ACTION;
    }

    @Override
    public int getImplementationMethod() {
        return getBaseExpression().getImplementationMethod();
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        return new Metered(getBaseExpression().copy(rebindings));
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        return makeElaborator().elaborateForPull().iterate(context);
    }

    @Override
    public Item evaluateItem(XPathContext context) throws XPathException {
        return makeElaborator().elaborateForItem().eval(context);
    }

    @Override
    public Elaborator getElaborator() {
        return new Meter();
    }

    private final class Meter extends Elaborator {
        private Elaborator base() {
            return getBaseExpression().makeElaborator();
        }

        @Override
        public PullEvaluator elaborateForPull() {
            PullEvaluator base = base().elaborateForPull();
            boolean mayBeLong = isRange(getBaseExpression()) || getBaseExpression() instanceof SlashExpression;
            return context -> {
                Budget.spend();
                return mayBeLong ? new Items(base.iterate(context)) : base.iterate(context);
            };
        }

        @Override
        public PushEvaluator elaborateForPush() {
            if (isRange(getBaseExpression())) {
                PullEvaluator range = elaborateForPull();
                return (output, context) -> {
                    SequenceIterator numbers = range.iterate(context);
                    for (Item number = numbers.next(); number != null; number = numbers.next()) {
                        output.append(number);
                    }
                    return null;
                };
            }
            PushEvaluator base = base().elaborateForPush();
            return (output, context) -> {
                Budget.spend();
                return base.processLeavingTail(output, context);
            };
        }

        @Override
        public ItemEvaluator elaborateForItem() {
            ItemEvaluator base = base().elaborateForItem();
            return context -> {
                Budget.spend();
                return base.eval(context);
            };
        }

        @Override
        public BooleanEvaluator elaborateForBoolean() {
            BooleanEvaluator base = base().elaborateForBoolean();
            return context -> {
                Budget.spend();
                return base.eval(context);
            };
        }

        @Override
        public UnicodeStringEvaluator elaborateForUnicodeString(boolean isEmptyIfAbsent) {
            UnicodeStringEvaluator base = base().elaborateForUnicodeString(isEmptyIfAbsent);
            return context -> {
                Budget.spend();
                return base.eval(context);
            };
        }
    }

    private record Items(SequenceIterator base) implements SequenceIterator {
        @Override
        public @Nullable Item next() {
            Budget.spend();
            return base.next();
        }
    }
}
