package org.choreogate.bpel.xml;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.choreogate.bpel.model.Position;

/** Reads bytes into elements. It refuses document type declarations, so it expands no entity and opens no file. */
public final class XmlReader {
    public static final int MAXIMUM_DEPTH = 250;
    public static final int MAXIMUM_NODES = 500_000;
    private static final int MAXIMUM_PREFIXES = 5_000;
    private static final int MAXIMUM_ATTRIBUTES = 10_000;
    public static final String DOCTYPE_REFUSED = "has a DOCTYPE, which is refused";

    private static final Pattern BEGINNING = Pattern.compile("[<\\s\\x00]|\\xEF\\xBB\\xBF|\\xFF\\xFE|\\xFE\\xFF");
    private static final ThreadLocal<XMLInputFactory> FACTORY = ThreadLocal.withInitial(XmlReader::factory);

    private final XMLStreamReader reader;
    private final StartTags tags;
    private final Map<QName, QName> names = new HashMap<>();
    private int nodes;
    private int prefixes;

    private XmlReader(String file, byte[] bytes) throws XMLStreamException, ReadException {
        // The JDK's parser would print to standard error about the first bytes of a binary file.
        if (!BEGINNING
                .matcher(new String(bytes, 0, Math.min(bytes.length, 3), StandardCharsets.ISO_8859_1))
                .lookingAt()) {
            throw new ReadException("is not well-formed XML: it does not begin with a tag", file);
        }
        reader = FACTORY.get().createXMLStreamReader(new ByteArrayInputStream(bytes));
        tags = new StartTags(file, decode(file, bytes, reader.getEncoding()));
        tags.refuseLongTags();
    }

    /** The root element of a document. */
    public static XmlElement read(String file, byte[] bytes) throws ReadException {
        try {
            XmlReader document = new XmlReader(file, bytes);
            document.skipProlog();
            XmlElement root = document.element(Map.of(), 1);
            while (document.reader.hasNext()) {
                document.reader.next();
            }
            return root;
        } catch (XMLStreamException e) {
            throw malformed(file, e);
        }
    }

    /** The name of a document's root element, without reading what is inside it. */
    public static QName rootName(String file, byte[] bytes) throws ReadException {
        try {
            XmlReader document = new XmlReader(file, bytes);
            document.skipProlog();
            return document.reader.getName();
        } catch (XMLStreamException e) {
            throw malformed(file, e);
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // From release 24 on, the JDK's own limits are below this reader's. Its entities are only &lt; and the like.
        for (String limit : List.of("maxElementDepth", "maxGeneralEntitySizeLimit", "totalEntitySizeLimit")) {
            factory.setProperty("jdk.xml." + limit, "0");
        }
        factory.setProperty("jdk.xml.elementAttributeLimit", Integer.toString(MAXIMUM_ATTRIBUTES));
        return factory;
    }

    private static String decode(String file, byte[] bytes, String encoding) throws ReadException {
        if (!Charset.isSupported(encoding)) {
            throw new ReadException("is in the unsupported encoding " + encoding, file);
        }
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean invalid = Charset.forName(encoding)
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes), text, true)
                .isError();
        String decoded = text.flip().toString();
        if (invalid) {
            throw new ReadException(
                    "is not XML in " + encoding + "; save it in that encoding, or name the real one in its first line",
                    new StartTags(file, decoded).at(decoded.length()));
        }
        return decoded;
    }

    private void skipProlog() throws XMLStreamException, ReadException {
        while (reader.next() != XMLStreamConstants.START_ELEMENT) {
            if (reader.getEventType() == XMLStreamConstants.DTD) {
                throw new ReadException(DOCTYPE_REFUSED, tags.next());
            }
        }
    }

    private XmlElement element(Map<String, String> inherited, int depth) throws XMLStreamException, ReadException {
        Position position = tags.next();
        Map<String, String> namespaces = namespaces(inherited);
        int declared = reader.getNamespaceCount();
        prefixes += declared;
        nodes += 1 + reader.getAttributeCount() + declared;
        limit(prefixes, MAXIMUM_PREFIXES, "namespace declarations around one element", position);
        limit(depth, MAXIMUM_DEPTH, "levels of nested elements", position);
        limit(nodes, MAXIMUM_NODES, "elements and attributes", position);
        QName name = shared(reader.getName());
        Map<QName, String> attributes = attributes();
        List<XmlElement> children = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(element(namespaces, depth + 1));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            }
        }
        prefixes -= declared;
        String content = text.toString();
        boolean none = content.isEmpty() || (!children.isEmpty() && content.isBlank());
        return new XmlElement(name, attributes, namespaces, List.copyOf(children), none ? "" : content, position);
    }

    private static void limit(int count, int maximum, String what, Position position) throws ReadException {
        if (count > maximum) {
            throw new ReadException("is past the limit of " + maximum + " " + what, position);
        }
    }

    private Map<String, String> namespaces(Map<String, String> inherited) {
        if (reader.getNamespaceCount() == 0) {
            return inherited;
        }
        Map<String, String> declared = new TreeMap<>();
        for (int index = 0; index < reader.getNamespaceCount(); index++) {
            declared.put(
                    Objects.requireNonNullElse(reader.getNamespacePrefix(index), ""),
                    Objects.requireNonNullElse(reader.getNamespaceURI(index), ""));
        }
        return new Prefixes(declared, inherited);
    }

    private Map<QName, String> attributes() {
        int count = reader.getAttributeCount();
        if (count <= 1) {
            return count == 0 ? Map.of() : Map.of(shared(reader.getAttributeName(0)), reader.getAttributeValue(0));
        }
        Map<QName, String> attributes = new LinkedHashMap<>(count * 4 / 3 + 1);
        for (int index = 0; index < count; index++) {
            attributes.put(shared(reader.getAttributeName(index)), reader.getAttributeValue(index));
        }
        return Collections.unmodifiableMap(attributes);
    }

    private QName shared(QName name) {
        QName known = names.putIfAbsent(name, name);
        return known != null && known.getPrefix().equals(name.getPrefix()) ? known : name;
    }

    private static ReadException malformed(String file, XMLStreamException cause) {
        String detail = String.valueOf(cause.getMessage())
                .replaceFirst("(?s)^ParseError at .*?Message: ", "")
                .replaceFirst("^http://\\S*#ElementPrefixUnbound\\?(.*)&.*", "The prefix \"$1\" is not declared.")
                .replaceFirst("^http://\\S*#AttributePrefixUnbound\\?.*&", "An attribute has the undeclared prefix ")
                .replaceFirst("^http://\\S*#AttributeNotUnique\\?.*&", "An element repeats the attribute ")
                .replaceAll("\\s+", " ");
        Location at = cause.getLocation();
        int line = at == null ? 1 : Math.max(1, at.getLineNumber());
        int column = at == null ? 1 : Math.max(1, at.getColumnNumber());
        return new ReadException("is not well-formed XML: " + detail, new Position(file, line, column));
    }
}
