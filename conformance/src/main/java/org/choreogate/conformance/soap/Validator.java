package org.choreogate.conformance.soap;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.stax.StAXSource;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Signature;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSInput;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Validates the body's element against the schemas in the monitor file. Nothing else is ever loaded. */
public final class Validator {
    private static final String PART = "urn:choreogate:schema:";
    private static final Pattern RULE = Pattern.compile("cvc-[\\w.-]*\\w");
    private static final Pattern HIGH_BOUND = Pattern.compile(" maxOccurs=\"[1-9]\\d{3,}\"");

    /** Those of JDK 17. From release 24 on they are far lower, and a schema beyond them would go unused. */
    private static final Map<String, String> LIMITS = Map.of(
            "jdk.xml.maxElementDepth", "0",
            "jdk.xml.maxGeneralEntitySizeLimit", "0",
            "jdk.xml.totalEntitySizeLimit", "50000000",
            "jdk.xml.elementAttributeLimit", "10000");

    private final List<MonitorModel.SchemaText> texts;
    private final Map<List<Integer>, Optional<Schema>> compiled = new ConcurrentHashMap<>();

    public Validator(List<MonitorModel.SchemaText> texts) {
        this.texts = texts;
    }

    /** Whether the schemas are whole and sound. Others could only give false alarms, so they are not used. */
    public boolean canValidate(Signature signature) {
        return schema(signature).isPresent();
    }

    /**
     * @param verbose whether the answer may quote the message
     * @return what is wrong, if anything. A MIME package is not judged, since its binary content is elsewhere.
     */
    public Optional<String> problem(Signature signature, Envelope envelope, boolean verbose) {
        Optional<Schema> schema = envelope.isPackaged() ? Optional.empty() : schema(signature);
        if (schema.isEmpty()) {
            return Optional.empty();
        }
        try {
            return problem(schema.get(), envelope.open(), verbose);
        } catch (XMLStreamException | IOException e) {
            return Optional.of("is not well-formed XML");
        }
    }

    private static Optional<String> problem(Schema schema, XMLStreamReader in, boolean verbose)
            throws XMLStreamException, IOException {
        try {
            int inside = 0;
            while (inside < 2 && in.hasNext()) {
                inside += in.next() == XMLStreamConstants.START_ELEMENT && (inside > 0 || isBody(in)) ? 1 : 0;
            }
            javax.xml.validation.Validator validator = schema.newValidator();
            validator.setErrorHandler(new Strict());
            validator.validate(new StAXSource(in));
            return Optional.empty();
        } catch (SAXException e) {
            String text = String.valueOf(e.getMessage());
            Matcher rule = RULE.matcher(text);
            boolean hasRule = rule.find();
            if (hasRule && rule.group().equals("cvc-elt.1.a")) {
                // The WSDL names this element and no schema declares it, so the message is not to blame.
                return Optional.empty();
            }
            String where = in.hasName() ? " at <" + in.getLocalName() + ">" : "";
            return Optional.of(
                    hasRule
                            ? "does not fit its schema" + where + ": "
                                    + (verbose ? text.substring(rule.start()) : rule.group())
                            : "is not well-formed XML");
        } finally {
            in.close();
        }
    }

    private static boolean isBody(XMLStreamReader in) {
        return in.getLocalName().equals("Body")
                && String.valueOf(in.getNamespaceURI()).matches(".*soap.envelope/?");
    }

    private Optional<Schema> schema(Signature signature) {
        return compiled.computeIfAbsent(signature.schemas(), this::compile);
    }

    /** A root imports each namespace, whose schema includes every document of it. */
    private Optional<Schema> compile(List<Integer> documents) {
        Map<String, List<Integer>> byNamespace = documents.stream()
                .collect(Collectors.groupingBy(
                        document -> texts.get(document).namespace(), TreeMap::new, Collectors.toList()));
        String root = schemaOf(
                PART,
                byNamespace.keySet().stream()
                        .map(namespace -> "<import" + attribute("namespace", namespace) + " schemaLocation='all'/>"));
        try {
            DOMImplementationLS dom = (DOMImplementationLS) DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation();
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            for (Map.Entry<String, String> limit : LIMITS.entrySet()) {
                factory.setProperty(limit.getKey(), limit.getValue());
            }
            factory.setErrorHandler(new Strict());
            factory.setResourceResolver((type, wanted, publicId, location, base) -> {
                String namespace = wanted == null ? "" : wanted;
                boolean isPart = location != null && location.startsWith(PART);
                LSInput input = dom.createLSInput();
                input.setSystemId(isPart ? location : PART + "of:" + namespace.hashCode());
                input.setStringData(
                        isPart
                                ? withoutHighBounds(texts.get(Integer.parseInt(location.substring(PART.length())))
                                        .text())
                                : schemaOf(
                                        namespace,
                                        byNamespace.getOrDefault(namespace, List.of()).stream()
                                                .map(document ->
                                                        "<include schemaLocation='" + PART + document + "'/>")));
                return input;
            });
            return Optional.of(factory.newSchema(new StreamSource(new StringReader(root))));
        } catch (SAXException | ParserConfigurationException e) {
            return Optional.empty();
        }
    }

    /** The JDK unrolls a {@code maxOccurs}, and refuses the whole schema once that takes 5,000 nodes. */
    private static String withoutHighBounds(String schema) {
        return HIGH_BOUND.matcher(schema).replaceAll(" maxOccurs=\"unbounded\"");
    }

    private static String schemaOf(String namespace, Stream<String> content) {
        return "<schema xmlns='" + XMLConstants.W3C_XML_SCHEMA_NS_URI + "'" + attribute("targetNamespace", namespace)
                + ">" + content.collect(Collectors.joining()) + "</schema>";
    }

    private static String attribute(String name, String namespace) {
        return namespace.isEmpty()
                ? ""
                : " " + name + "='"
                        + namespace.replace("&", "&amp;").replace("'", "&apos;").replace("<", "&lt;") + "'";
    }

    /** Stops at the first error, but for a definition that two copies of a schema both have. */
    private static final class Strict extends DefaultHandler {
        @Override
        public void error(SAXParseException error) throws SAXException {
            if (!String.valueOf(error.getMessage()).startsWith("sch-props-correct.2")) {
                throw error;
            }
        }
    }
}
