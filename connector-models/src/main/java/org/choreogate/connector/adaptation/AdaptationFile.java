package org.choreogate.connector.adaptation;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.ValidatorHandler;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.NamespaceSupport;
import org.xml.sax.helpers.XMLFilterImpl;

/** Reads an {@code <adaptations>} file. Whatever its schema does not allow is an error, so nothing is passed over. */
public final class AdaptationFile {
    public static final String NAMESPACE = "urn:choreogate:adaptations:1";

    private static final Schema SCHEMA = schema();

    private AdaptationFile() {}

    private static Schema schema() {
        try {
            return SchemaFactory.newDefaultInstance().newSchema(AdaptationFile.class.getResource("adaptations.xsd"));
        } catch (SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    public static List<Adaptation> read(InputStream bytes, String file) throws AdaptationException {
        Builder builder = new Builder(file);
        try {
            SAXParserFactory parsers = SAXParserFactory.newDefaultNSInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            ValidatorHandler validator = SCHEMA.newValidatorHandler();
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            validator.setContentHandler(builder);
            XMLReader reader = new Screen(parsers.newSAXParser().getXMLReader());
            reader.setContentHandler(validator);
            reader.setErrorHandler(builder);
            reader.parse(new InputSource(bytes));
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new AdaptationException(
                    file,
                    e instanceof SAXParseException placed ? placed.getLineNumber() : 1,
                    String.valueOf(e.getMessage())
                            .replaceFirst("^cvc-\\S+ ", "")
                            .replace('"' + NAMESPACE + "\":", ""));
        }
        for (Adaptation adaptation : builder.adaptations) {
            checkMoment(adaptation);
            checkAdvice(adaptation);
        }
        return builder.adaptations;
    }

    private static void checkMoment(Adaptation adaptation) throws AdaptationException {
        Moment moment = adaptation.pointcut().moment();
        if (moment.party().isPresent() && moment.states().isEmpty()) {
            throw new AdaptationException(adaptation, "names a party, but no state of it");
        }
        if (!moment.roles().isEmpty() && moment.pattern().isEmpty()) {
            throw new AdaptationException(adaptation, "has a role, but no pattern");
        }
    }

    private static void checkAdvice(Adaptation adaptation) throws AdaptationException {
        List<Advice> steps = adaptation.advice();
        if (steps.isEmpty()) {
            throw new AdaptationException(adaptation, "has no advice");
        }
        for (int i = 0; i < steps.size(); i++) {
            Advice advice = steps.get(i);
            boolean goesAnywhere = advice instanceof Advice.Refuse || advice instanceof Advice.Drop;
            boolean replacesReply = advice instanceof Advice.Call && adaptation.isAfter();
            if (advice.diverts() && !goesAnywhere && !replacesReply && adaptation.when() != Adaptation.When.AROUND) {
                throw new AdaptationException(
                        adaptation, "keeps the request from its provider, so it needs when=\"around\"");
            }
            if (advice.diverts() && !replacesReply && i < steps.size() - 1) {
                throw new AdaptationException(
                        adaptation, "has advice that would never run: it follows a step that ends the request");
            }
            if (advice instanceof Advice.Call call
                    && !call.answers()
                    && call.answerStylesheet().isPresent()) {
                throw new AdaptationException(adaptation, "has an answerStylesheet without answers=\"true\"");
            }
        }
    }

    /** Words the mistakes for which the schema's own message would mislead. */
    private static final class Screen extends XMLFilterImpl {
        private Locator locator = new LocatorImpl();

        Screen(XMLReader parent) {
            super(parent);
        }

        @Override
        public void setDocumentLocator(Locator given) {
            locator = given;
            super.setDocumentLocator(given);
        }

        @Override
        public void startElement(String uri, String name, String written, Attributes attributes) throws SAXException {
            if (!uri.equals(NAMESPACE)) {
                throw new SAXParseException("<" + name + "> must be in the namespace " + NAMESPACE, locator);
            }
            super.startElement(uri, name, written, attributes);
        }
    }

    private static final class Builder extends DefaultHandler {
        final List<Adaptation> adaptations = new ArrayList<>();

        private final String file;
        private final NamespaceSupport prefixes = new NamespaceSupport();
        private final Map<String, String> declared = new HashMap<>();
        private final List<Advice> advice = new ArrayList<>();
        private final Map<String, String> roles = new HashMap<>();
        private Locator locator = new LocatorImpl();
        private Tag open = new Tag(Map.of(), 0);

        Builder(String file) {
            this.file = file;
        }

        @Override
        public void setDocumentLocator(Locator given) {
            locator = given;
        }

        @Override
        public void startPrefixMapping(String prefix, String uri) {
            declared.put(prefix, uri);
        }

        @Override
        public void startElement(String uri, String name, String written, Attributes attributes) throws SAXException {
            prefixes.pushContext();
            declared.forEach(prefixes::declarePrefix);
            declared.clear();
            Tag tag = new Tag(new HashMap<>(), locator.getLineNumber());
            for (int i = 0; i < attributes.getLength(); i++) {
                tag.values.put(attributes.getQName(i), attributes.getValue(i).strip());
            }
            if (name.equals("adaptation")) {
                open = tag;
            } else if (name.equals("role")) {
                if (roles.put(tag.required("name"), tag.required("is")) != null) {
                    throw new SAXParseException("the role " + tag.required("name") + " is cast twice", locator);
                }
            } else if (!name.equals("adaptations")) {
                advice.add(tag.advice(name));
            }
        }

        @Override
        public void endElement(String uri, String name, String written) {
            if (name.equals("adaptation")) {
                Map<String, String> namespaces = new HashMap<>();
                Collections.list(prefixes.getPrefixes())
                        .forEach(prefix -> namespaces.put(prefix, prefixes.getURI(prefix)));
                adaptations.add(new Adaptation(
                        open.required("name"),
                        Adaptation.When.valueOf(open.required("when").toUpperCase(Locale.ROOT)),
                        new Pointcut(
                                open.required("service"),
                                open.optional("operation").orElse("*"),
                                new Moment(
                                        open.optional("state")
                                                .map(states -> List.of(states.split(" ?, ?", -1)))
                                                .orElse(List.of()),
                                        open.optional("party"),
                                        open.optional("pattern"),
                                        roles),
                                open.optional("condition"),
                                namespaces),
                        advice,
                        open.optional("precedes")
                                .map(names -> List.of(names.split("[\\s,]+")))
                                .orElse(List.of()),
                        file,
                        open.line));
                advice.clear();
                roles.clear();
            }
            prefixes.popContext();
        }
    }

    /** A start tag that the schema has accepted. */
    private record Tag(Map<String, String> values, int line) {
        Optional<String> optional(String attribute) {
            return Optional.ofNullable(values.get(attribute));
        }

        String required(String attribute) {
            return optional(attribute).orElseThrow();
        }

        Advice advice(String element) {
            return switch (element) {
                case "notify" -> new Advice.Notify(target(), optional("stylesheet"));
                case "call" ->
                    new Advice.Call(
                            target(),
                            optional("stylesheet"),
                            optional("answers").orElse("").matches("true|1"),
                            optional("answerStylesheet"));
                case "transform" -> new Advice.Transform(required("stylesheet"));
                case "reroute" -> new Advice.Reroute(required("service"));
                case "refuse" ->
                    new Advice.Refuse(
                            optional("fault"),
                            optional("reason").orElse("The request was refused."),
                            optional("stylesheet"));
                case "drop" -> new Advice.Drop();
                default -> throw new IllegalStateException("the schema allows " + element);
            };
        }

        private Endpoint target() {
            return new Endpoint(required("service"), required("operation"));
        }
    }
}
