package org.choreogate.routes.proxy;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.apache.camel.util.StringHelper;
import org.choreogate.conformance.Payload;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/** The XML document in a body, as text that can be edited in places while every other byte stays. */
final class XmlText {
    /** Replaces the characters from {@code start} up to {@code end} by plain text. */
    record Edit(int start, int end, String text) {}

    private static final WstxInputFactory XML = new WstxInputFactory();

    static {
        XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XML.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    }

    private final byte[] body;
    private final int start;
    private final int end;
    private final Charset charset;
    private final String text;

    private XmlText(byte[] body, int start, int end, Charset charset) {
        this.body = body;
        this.start = start;
        this.end = end;
        this.charset = charset;
        this.text = new String(body, start, end - start, charset);
    }

    static Optional<XmlText> of(Payload payload, int limit) {
        return payload.complete() && payload.contentEncoding() == null
                ? Optional.of(new XmlText(
                        Arrays.copyOf(payload.bytes(), payload.length()),
                        0,
                        payload.length(),
                        java.nio.charset.StandardCharsets.UTF_8))
                : Optional.empty();
    }

    String text() {
        return text;
    }

    /** Its character offsets count in {@link #text}. */
    XMLStreamReader2 reader() throws XMLStreamException {
        return (XMLStreamReader2) XML.createXMLStreamReader(new StringReader(text));
    }

    /** The whole body, not compressed, after the edits, which are in order. Empty if there are none. */
    Optional<byte[]> edited(List<Edit> edits) {
        if (edits.isEmpty()) {
            return Optional.empty();
        }
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            edited.append(text, copied, edit.start()).append(StringHelper.xmlEncode(edit.text()));
            copied = edit.end();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(body, 0, start);
        bytes.writeBytes(edited.append(text, copied, text.length()).toString().getBytes(charset));
        bytes.write(body, end, body.length - end);
        return Optional.of(bytes.toByteArray());
    }
}
