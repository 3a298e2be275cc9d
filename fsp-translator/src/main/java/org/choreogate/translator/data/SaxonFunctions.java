package org.choreogate.translator.data;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.choreogate.bpel.model.Term;
import org.jspecify.annotations.Nullable;

/** XPath's functions and arithmetic on known values. Saxon never sees a user's text but as a variable's value. */
final class SaxonFunctions {
    private SaxonFunctions() {}

    /** The result of a {@link Term.Call}'s function, or null if it fails on these values. */
    static @Nullable Object call(String function, List<Object> arguments) {
        String variables =
                IntStream.range(0, arguments.size()).mapToObj(i -> "$a" + i).collect(Collectors.joining(","));
        return Engine.evaluate(function + "(" + variables + ")", arguments);
    }

    static @Nullable Object operate(String operator, double left, double right) {
        return Engine.evaluate("$a0 " + operator + " $a1", List.of(left, right));
    }

    private static final class Engine {
        private static final Processor PROCESSOR = new Processor(false);
        private static final Map<String, XPathExecutable> COMPILED = new ConcurrentHashMap<>();

        static @Nullable Object evaluate(String expression, List<Object> arguments) {
            try {
                XPathSelector selector = compile(expression, arguments.size()).load();
                for (int i = 0; i < arguments.size(); i++) {
                    selector.setVariable(new QName("a" + i), XdmAtomicValue.makeAtomicValue(arguments.get(i)));
                }
                if (!(selector.evaluateSingle() instanceof XdmAtomicValue result)) {
                    return null;
                }
                Object value = result.getValue();
                return value instanceof Number number
                        ? (Object) number.doubleValue()
                        : value instanceof Boolean ? value : result.getStringValue();
            } catch (SaxonApiException e) {
                return null;
            }
        }

        private static XPathExecutable compile(String expression, int arity) throws SaxonApiException {
            XPathExecutable executable = COMPILED.get(expression);
            if (executable == null) {
                XPathCompiler compiler = PROCESSOR.newXPathCompiler();
                compiler.setBackwardsCompatible(true);
                compiler.setWarningHandler(warning -> {});
                for (int i = 0; i < arity; i++) {
                    compiler.declareVariable(new QName("a" + i));
                }
                executable = compiler.compile(expression);
                COMPILED.put(expression, executable);
            }
            return executable;
        }
    }
}
