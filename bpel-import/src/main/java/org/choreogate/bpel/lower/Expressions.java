package org.choreogate.bpel.lower;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.choreogate.bpel.model.Expression;
import org.choreogate.bpel.model.Term;
import org.choreogate.bpel.model.Timer;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xpath.XPath;
import org.choreogate.bpel.xpath.XPathParser;

/** Reads the expressions of one document. */
final class Expressions {
    private static final Pattern VALUE_COMPARISON = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\s(eq|ne|lt|le|gt|ge)\\s");
    private static final Map<String, String> OPERATORS =
            Map.of("eq", " = ", "ne", " != ", "lt", " < ", "le", " <= ", "gt", " > ", "ge", " >= ");
    private static final Pattern NO_YEARS_OR_MONTHS = Pattern.compile("^P(0+Y)?(0+M)?");

    private final XmlElement root;
    private final Definitions definitions;

    Expressions(XmlElement root, Definitions definitions) {
        this.root = root;
        this.definitions = definitions;
    }

    /** An expression as it is written: the text of an element, or before the 2004 draft, an attribute. */
    record Written(String text, XmlElement holder) {
        static Optional<Written> in(XmlElement parent, String name) {
            return parent.child(name).map(Written::of).or(() -> parent.attribute(name)
                    .map(text -> new Written(text.strip(), parent)));
        }

        static Written of(XmlElement element) {
            return new Written(element.text().strip(), element);
        }
    }

    /** The expression under a name, which is opaque if it is missing. */
    Expression required(XmlElement parent, String name, Context context) {
        return read(Written.in(parent, name).orElse(new Written("", parent)), context);
    }

    Optional<Expression> optional(XmlElement parent, String name, Context context) {
        return Written.in(parent, name).map(written -> read(written, context));
    }

    Expression read(Written written, Context context) {
        return expression(written, parse(written).map(new Terms(places(written.holder, context))::of));
    }

    Expression joinCondition(Written written) {
        return expression(written, parse(written).map(new Terms(places(written.holder, Context.TOP))::overLinks));
    }

    /** The nodes that an expression selects, if they lie in one variable. */
    Optional<Place> place(Written written, Context context) {
        return parse(written).flatMap(places(written.holder, context)::of);
    }

    Places places(XmlElement holder, Context context) {
        return new Places(definitions, context, holder);
    }

    /** When a wait, an alarm or a repeating alarm first fires. */
    static Timer timer(XmlElement element) {
        Optional<Written> duration = Written.in(element, "for");
        if (duration.isEmpty() && Written.in(element, "until").isEmpty()) {
            duration = Written.in(element, "repeatEvery");
        }
        return new Timer(duration.flatMap(written -> duration(written.text)), element.position());
    }

    /** The length of a constant duration, quoted or not. Years and months have none. */
    static Optional<Duration> duration(String text) {
        String bare = text.replace("'", "").replace("\"", "").strip();
        try {
            Duration duration = Duration.parse(NO_YEARS_OR_MONTHS.matcher(bare).replaceFirst("P"));
            return Optional.of(duration.isNegative() ? Duration.ZERO : duration);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static Expression expression(Written written, Optional<Term> term) {
        String text = written.text.isEmpty() ? "opaque" : written.text;
        return new Expression(
                text, term.orElseGet(() -> new Term.Other(text, List.of(), false)), written.holder.position());
    }

    private Optional<XPath> parse(Written written) {
        String language = written.holder
                .attribute("expressionLanguage")
                .or(() -> root.attribute("expressionLanguage"))
                .orElse("xpath")
                .toLowerCase(Locale.ROOT);
        if (!language.contains("xpath") && !language.contains("xquery")) {
            return Optional.empty();
        }
        return XPathParser.tryParse(written.text).or(() -> XPathParser.tryParse(withGeneralComparisons(written.text)));
    }

    /** On single values, the comparisons of XPath 2.0 mean what those of 1.0 mean. */
    private static String withGeneralComparisons(String text) {
        return VALUE_COMPARISON
                .matcher(text)
                .replaceAll(match -> match.group(1) == null ? "$0" : OPERATORS.getOrDefault(match.group(1), ""));
    }
}
