package org.choreogate.conformance.soap;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.choreogate.conformance.Payload;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.io.Stax2ByteArraySource;
import org.jspecify.annotations.Nullable;

/** The XML of a message: inflated, and cut out of its MIME package. It shares the payload's bytes where it can. */
public final class Envelope {
    private static final XMLInputFactory XML = factory();

    private final byte[] bytes;
    private final int start;
    private final int end;
    /** Where the body around it ends, or -1 if not all of that is here. */
    private final int bodyEnd;

    private final boolean complete;
    private final boolean packaged;
    private final @Nullable String type;

    private Envelope(byte[] bytes, int start, int end, boolean complete, boolean packaged, @Nullable String type) {
        this(bytes, start, end, complete && !packaged ? end : -1, complete, packaged, type);
    }

    private Envelope(
            byte[] bytes, int start, int end, int bodyEnd, boolean complete, boolean packaged, @Nullable String type) {
        this.bodyEnd = bodyEnd;
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.complete = complete;
        this.packaged = packaged;
        this.type = type;
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // A scan seldom needs more than the start of a message, and the reader decodes a whole buffer at a time.
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 256);
        factory.setProperty(XMLInputFactory2.P_INTERN_NS_URIS, false);
        return factory;
    }

    /** @param most how many bytes are read, as sent and once inflated */
    public static Envelope of(Payload payload, int most) throws UnreadableException {
        int length = Math.min(payload.length(), most);
        Envelope body = new Envelope(
                payload.bytes(),
                0,
                length,
                payload.complete() && length == payload.length(),
                false,
                payload.contentType());
        String encoding = payload.contentEncoding();
        if (encoding != null && !encoding.isBlank() && !encoding.strip().equalsIgnoreCase("identity")) {
            body = body.inflate(encoding.strip().toLowerCase(Locale.ROOT), most);
        }
        return MediaType.isMultipart(body.type) ? body.rootPart() : body;
    }

    private Envelope inflate(String encoding, int most) throws UnreadableException {
        if (!List.of("gzip", "x-gzip", "deflate").contains(encoding)) {
            throw new UnreadableException("has a content encoding other than gzip or deflate");
        }
        ByteArrayOutputStream inflated = new ByteArrayOutputStream();
        InputStream sent = new ByteArrayInputStream(bytes, 0, end);
        try (InputStream in = encoding.equals("deflate") ? new InflaterInputStream(sent) : new GZIPInputStream(sent)) {
            byte[] buffer = new byte[4096];
            for (int read = in.read(buffer); read >= 0 && inflated.size() <= most; read = in.read(buffer)) {
                inflated.write(buffer, 0, read);
            }
        } catch (IOException e) {
            if (complete || !(e instanceof EOFException)) {
                throw new UnreadableException("cannot be inflated as " + encoding);
            }
        }
        return new Envelope(
                inflated.toByteArray(),
                0,
                Math.min(most, inflated.size()),
                complete && inflated.size() <= most,
                false,
                type);
    }

    /** The part that the {@code start} parameter names, or else the first. */
    private Envelope rootPart() throws UnreadableException {
        String boundary = MediaType.parameter(type, "boundary");
        String root = MediaType.parameter(type, "start");
        int at = boundary == null ? end : find("--" + boundary, 0);
        while (at < end) {
            int content = afterBlankLine(at);
            String headers = new String(bytes, at, content - at, StandardCharsets.ISO_8859_1);
            at = find("\n--" + boundary, content - 1);
            if (root == null || bare(root).equals(bare(header(headers, "Content-ID")))) {
                return part(headers, content, at);
            }
            at++;
        }
        if (complete) {
            throw new UnreadableException("is a MIME package without a root part");
        }
        return new Envelope(bytes, 0, 0, false, true, null);
    }

    private int afterBlankLine(int from) {
        for (int at = from + 2; at < end; at++) {
            if (bytes[at] == '\n' && bytes[bytes[at - 1] == '\r' ? at - 2 : at - 1] == '\n') {
                return at + 1;
            }
        }
        return end;
    }

    private Envelope part(String headers, int from, int to) throws UnreadableException {
        String partType = header(headers, "Content-Type");
        int last = Math.max(from, to < end && bytes[to - 1] == '\r' ? to - 1 : to);
        if (to < end && header(headers, "Content-Transfer-Encoding").equalsIgnoreCase("base64")) {
            try {
                byte[] decoded = Base64.getMimeDecoder().decode(Arrays.copyOfRange(bytes, from, last));
                return new Envelope(decoded, 0, decoded.length, true, true, partType);
            } catch (IllegalArgumentException e) {
                throw new UnreadableException("has a root part that is not the base64 it claims to be");
            }
        }
        return new Envelope(bytes, from, last, bodyEnd, complete || to < end, true, partType);
    }

    private static String header(String headers, String name) {
        return headers.replaceAll("\r?\n[ \t]", " ")
                .lines()
                .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst()
                .orElse("");
    }

    private static String bare(String contentId) {
        return contentId.replace("<", "").replace(">", "");
    }

    /** Where the text next starts, or the end of the body. */
    private int find(String text, int from) {
        byte[] wanted = text.getBytes(StandardCharsets.ISO_8859_1);
        for (int at = from; at + wanted.length <= end; at++) {
            if (bytes[at] == wanted[0] && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length)) {
                return at;
            }
        }
        return end;
    }

    /** Whether all of it is here, rather than as much as the bound allows. */
    public boolean isComplete() {
        return complete;
    }

    /** A view of the bytes, which are not copied. */
    ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes, start, end - start);
    }

    @Nullable
    String type() {
        return type;
    }

    /** One of the same type, of which only these bytes are here. */
    Envelope startingWith(byte[] first) {
        return new Envelope(first, 0, first.length, false, packaged, type);
    }

    /** Whether a byte below 128 is surely the character of that number. */
    boolean extendsAscii() {
        return List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII)
                .contains(encoding());
    }

    boolean isPackaged() {
        return packaged;
    }

    /** A byte order mark goes before the {@code charset} parameter, and that before the XML declaration. */
    private @Nullable String charset() {
        return end > start && (bytes[start] & 0xFF) >= 0xEF ? null : MediaType.parameter(type, "charset");
    }

    /** The caller closes it. */
    public XMLStreamReader open() throws XMLStreamException {
        String charset = charset();
        // Woodstox reads an array in place, but only in the encoding that the bytes themselves show.
        if (charset == null || (charset.equalsIgnoreCase("UTF-8") && !hasDeclaration())) {
            return XML.createXMLStreamReader(new Stax2ByteArraySource(bytes, start, end - start));
        }
        return XML.createXMLStreamReader(new ByteArrayInputStream(bytes, start, end - start), charset);
    }

    private boolean hasDeclaration() {
        return end - start > 1 && bytes[start + 1] == '?';
    }

    /** With its byte order mark, if it has one. */
    public String text() {
        return new String(bytes, start, end - start, encoding());
    }

    /** The whole body, inflated, with other text in the envelope's place. Empty if any other byte would change. */
    public Optional<byte[]> withText(String text) {
        Charset encoding = encoding();
        if (bodyEnd < 0 || !encoding.encode(text()).equals(ByteBuffer.wrap(bytes, start, end - start))) {
            return Optional.empty();
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.write(bytes, 0, start);
        body.writeBytes(text.getBytes(encoding));
        body.write(bytes, end, bodyEnd - end);
        return Optional.of(body.toByteArray());
    }

    private Charset encoding() {
        try {
            XMLStreamReader reader = open();
            String encoding = reader.getEncoding();
            reader.close();
            return Charset.forName(encoding);
        } catch (XMLStreamException | IllegalArgumentException e) {
            return StandardCharsets.UTF_8;
        }
    }
}
