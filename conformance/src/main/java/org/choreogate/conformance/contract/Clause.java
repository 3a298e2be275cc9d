package org.choreogate.conformance.contract;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.SaxonApiUncheckedException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.choreogate.conformance.model.Contract;
import org.jspecify.annotations.Nullable;

/** One compiled expression of a contract. */
final class Clause {
    static final Processor SAXON = processor();

    /** The functions that reach outside, or can call one that does without naming it. */
    static final Pattern FORBIDDEN =
            Pattern.compile("(?<![\\w.$-])(doc|doc-available|document|collection|uri-collection"
                    + "|unparsed-text(?:-lines|-available)?|json-doc|environment-variable|available-environment-variables"
                    + "|function-lookup|transform|load-xquery-module|parse-xml|parse-xml-fragment|trace)\\s*[(#]");

    /** What can make the work grow faster than the message: ranges, loops and function items. */
    private static final Pattern COSTLY =
            Pattern.compile("\\bto[\\s($]|\\b(?:for|some|every)\\s*\\$|\\bfunction\\s*\\(|#\\d");

    /** The most items that a state holds. */
    private static final int MOST_ITEMS = 10_000;

    final Contract.Expression source;
    private final XPathExecutable executable;
    private final List<QName> variables = new ArrayList<>();
    private boolean hasOwnBudget;

    /** An expression that cannot be evaluated. It holds the error's code, since its text may quote the payload. */
    static final class Undefined extends Exception {
        private static final long serialVersionUID = 1;

        Undefined(Clause clause, String code) {
            super(clause + " cannot be evaluated (XPath error " + code + ")", null, false, false);
        }

        Undefined(Clause clause, Budget.Exceeded limit) {
            super(clause + " " + limit.getMessage(), null, false, false);
        }
    }

    private static Processor processor() {
        Processor processor = new Processor(false);
        processor.setConfigurationProperty(Feature.ALLOWED_PROTOCOLS, "");
        processor.setConfigurationProperty(Feature.ALLOW_EXTERNAL_FUNCTIONS, false);
        // Without constant folding, compiling evaluates nothing, and so ends.
        processor.setConfigurationProperty(Feature.OPTIMIZATION_LEVEL, "-n");
        processor.getUnderlyingConfiguration().setErrorReporterFactory(configuration -> error -> {});
        return processor;
    }

    /** @param known the variables that it may use */
    Clause(Contract.Expression source, Collection<String> known) {
        this.source = source;
        Matcher forbidden = FORBIDDEN.matcher(source.text());
        if (forbidden.find()) {
            throw new ContractException(
                    source,
                    "an expression may not call " + forbidden.group(1) + "(): it sees its messages and state alone");
        }
        XPathCompiler compiler = SAXON.newXPathCompiler();
        compiler.setAllowUndeclaredVariables(true);
        compiler.setWarningHandler(warning -> {});
        compiler.declareNamespace("xs", "http://www.w3.org/2001/XMLSchema");
        source.namespaces().forEach(compiler::declareNamespace);
        try {
            executable = compiler.compile(source.text());
        } catch (SaxonApiException e) {
            throw new ContractException(source, "not a valid XPath expression: " + e.getMessage());
        }
        executable.iterateExternalVariables().forEachRemaining(variables::add);
        for (QName variable : variables) {
            if (!known.contains(variable.getClarkName())) {
                throw new ContractException(
                        source,
                        "there is no $" + variable + " here; there "
                                + (known.isEmpty() ? "are no variables" : "is $" + String.join(", $", known)));
            }
        }
        if (ExpressionTool.dependsOnFocus(executable.getUnderlyingExpression().getInternalExpression())) {
            throw new ContractException(source, "a path must start from a variable, such as $request");
        }
    }

    /** Makes it draw on the {@link Budget} that it is evaluated within. */
    void meter() {
        new Metering().inside(executable.getUnderlyingExpression().getInternalExpression());
    }

    /** A contract's clause. All traffic waits for it, so one that may be costly gets a {@link Budget} at each run. */
    static Clause bounded(Contract.Expression source, Collection<String> known) {
        Clause clause = new Clause(source, known);
        clause.hasOwnBudget = COSTLY.matcher(source.text()).find();
        if (clause.hasOwnBudget) {
            clause.meter();
        }
        return clause;
    }

    private <T> T run(Budget.Work<T, Undefined> work) throws Undefined {
        try {
            return hasOwnBudget ? Budget.within(work) : work.run();
        } catch (Budget.Exceeded e) {
            throw new Undefined(this, e);
        }
    }

    boolean uses(String variable) {
        return variables.contains(new QName(variable));
    }

    /** Its truth, or nothing if the value of a variable is not known. */
    Optional<Boolean> test(Function<String, @Nullable XdmValue> values) throws Undefined {
        return run(() -> truth(values));
    }

    private Optional<Boolean> truth(Function<String, @Nullable XdmValue> values) throws Undefined {
        try {
            XPathSelector selector = bind(values);
            return selector == null ? Optional.empty() : Optional.of(selector.effectiveBooleanValue());
        } catch (SaxonApiException | SaxonApiUncheckedException | UncheckedXPathException | StackOverflowError e) {
            throw undefined(e);
        }
    }

    /** Its value as atomic items, so that a state holds on to no message. */
    @Nullable
    XdmValue evaluate(Function<String, @Nullable XdmValue> values) throws Undefined {
        return run(() -> Optional.ofNullable(atoms(values))).orElse(null);
    }

    private @Nullable XdmValue atoms(Function<String, @Nullable XdmValue> values) throws Undefined {
        try {
            XPathSelector selector = bind(values);
            if (selector == null) {
                return null;
            }
            List<XdmItem> items = new ArrayList<>(1);
            for (XdmItem item : selector) {
                if (!(item instanceof XdmNode || item instanceof XdmAtomicValue) || items.size() == MOST_ITEMS) {
                    throw new Undefined(this, items.size() == MOST_ITEMS ? "XPDY0130" : "FOTY0013");
                }
                items.add(item instanceof XdmNode node ? node.getTypedValue().itemAt(0) : item);
            }
            return items.size() == 1 ? items.get(0) : new XdmValue(items);
        } catch (SaxonApiException | SaxonApiUncheckedException | UncheckedXPathException | StackOverflowError e) {
            throw undefined(e);
        }
    }

    private @Nullable XPathSelector bind(Function<String, @Nullable XdmValue> values) throws SaxonApiException {
        XPathSelector selector = executable.load();
        for (QName variable : variables) {
            XdmValue value = values.apply(variable.getLocalName());
            if (value == null) {
                return null;
            }
            selector.setVariable(variable, value);
        }
        return selector;
    }

    private Undefined undefined(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof XPathException error && error.getErrorCodeQName() != null) {
                return new Undefined(this, error.getErrorCodeQName().getLocalPart());
            }
        }
        return new Undefined(this, "FOER0000");
    }

    @Override
    public String toString() {
        return "\"" + source.text().strip().replaceAll("\\s+", " ") + "\" (" + source.position() + ")";
    }
}
