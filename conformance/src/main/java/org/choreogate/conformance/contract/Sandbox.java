package org.choreogate.conformance.contract;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.DocumentBuilder;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.XmlProcessingError;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.s9api.streams.Steps;
import net.sf.saxon.trans.XPathException;
import org.choreogate.conformance.model.Contract;

/** Compiles users' conditions and stylesheets so that they see the messages that they are given, and nothing else.
 * What they may spend is limited if they run within a {@link Budget}. */
public final class Sandbox {
    private static final String XSLT = "http://www.w3.org/1999/XSL/Transform";
    private static final Set<String> OUTREACHING = Set.of(
            "import",
            "include",
            "import-schema",
            "use-package",
            "result-document",
            "source-document",
            "merge",
            "evaluate");

    private static final Pattern LOOPING = Pattern.compile("[\\s)]to[\\s($]|\\bfunction\\s*\\(|#\\d");

    private Sandbox() {}

    /** A compiled XPath condition. */
    public static final class Condition {
        private final Clause clause;

        /** @throws ContractException if it is no XPath over these variables, or reaches outside */
        public Condition(Contract.Expression source, List<String> variables) {
            clause = new Clause(source, variables);
            clause.meter();
        }

        public boolean uses(String variable) {
            return clause.uses(variable);
        }

        /** Empty if it cannot be evaluated, or uses a variable that has no value. */
        public Optional<Boolean> test(Map<String, ? extends XdmValue> values) {
            try {
                return clause.test(values::get);
            } catch (Clause.Undefined e) {
                return Optional.empty();
            }
        }
    }

    /** It can open no URL. Nodes that are given to a condition or a stylesheet must be its own. */
    public static Processor processor() {
        return Clause.SAXON;
    }

    /**
     * @param bytes well-formed XML without a DOCTYPE
     * @throws IllegalArgumentException with the file and line, if it does not compile or reaches outside
     */
    public static XsltExecutable stylesheet(InputStream bytes, String file) {
        List<XmlProcessingError> errors = new ArrayList<>();
        try {
            DocumentBuilder builder = Clause.SAXON.newDocumentBuilder();
            builder.setLineNumbering(true);
            XdmNode text = builder.build(new StreamSource(bytes, "urn:choreogate:stylesheet"));
            text.select(Steps.descendant()).forEach(node -> confine(node, file));
            XsltCompiler compiler = Clause.SAXON.newXsltCompiler();
            compiler.setErrorList(errors);
            XsltExecutable executable = compiler.compile(text.asSource());
            new Metering().stylesheet(executable);
            return executable;
        } catch (SaxonApiException | XPathException e) {
            throw new IllegalArgumentException(
                    errors.stream()
                            .filter(error -> !error.isWarning())
                            .findFirst()
                            .map(error -> file + ":"
                                    + Math.max(1, error.getLocation().getLineNumber()) + ": " + error.getMessage())
                            .orElse(file + ":1: " + e.getMessage()),
                    e);
        }
    }

    /** Outside XSLT's own attributes, an expression stands only in braces. */
    private static void confine(XdmNode node, String file) {
        if (node.getNodeKind() == XdmNodeKind.TEXT && node.getStringValue().contains("{")) {
            confine(node.getStringValue(), node.getParent(), file);
        } else if (node.getNodeKind() == XdmNodeKind.ELEMENT) {
            boolean isInstruction = node.getNodeName().getNamespace().equals(XSLT);
            if (isInstruction && OUTREACHING.contains(node.getNodeName().getLocalName())) {
                throw refusal(node.getNodeName().toString(), node, file);
            }
            node.select(Steps.attribute()).forEach(attribute -> {
                boolean isCode =
                        isInstruction || attribute.getNodeName().getNamespace().equals(XSLT);
                // A shadow attribute computes an expression, which could then be any.
                if (isCode && attribute.getNodeName().getLocalName().startsWith("_")) {
                    throw refusal("the shadow attribute " + attribute.getNodeName(), node, file);
                }
                String name = attribute.getNodeName().getLocalName();
                if (isCode && name.equals("parameter-document")) {
                    throw refusal(name, node, file);
                }
                String early = name.equals("static")
                        ? node.attribute("select")
                        : name.equals("use-when") ? attribute.getStringValue() : null;
                if (isCode && early != null && LOOPING.matcher(early).find()) {
                    throw new IllegalArgumentException(file + ":" + node.getLineNumber()
                            + ": a stylesheet may not use a range or a function item with " + name
                            + ": nothing limits what runs while it is compiled");
                }
                if (isCode || attribute.getStringValue().contains("{")) {
                    confine(attribute.getStringValue(), node, file);
                }
            });
        }
    }

    private static void confine(String expression, XdmNode element, String file) {
        Matcher forbidden = Clause.FORBIDDEN.matcher(expression);
        if (forbidden.find()) {
            throw refusal(forbidden.group(1) + "()", element, file);
        }
    }

    private static IllegalArgumentException refusal(String what, XdmNode element, String file) {
        return new IllegalArgumentException(file + ":" + element.getLineNumber() + ": a stylesheet may not use " + what
                + ": it sees its messages alone, and no file or URL");
    }
}
