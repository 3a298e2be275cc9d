package org.choreogate.cxf;

import java.util.List;
import java.util.Map;
import org.apache.cxf.message.Message;
import org.choreogate.conformance.Payload;
import org.jspecify.annotations.Nullable;

/** Describes the bytes of a CXF message. They are taken inside the gzip layer and outside the multipart one. */
final class Payloads {
    private Payloads() {}

    static Payload of(Message message, byte[] bytes, int length, boolean complete) {
        return new Payload(bytes, length, complete, contentType(message), null, header(message, "SOAPAction"));
    }

    /** The transport adds the charset of an outgoing message only when it writes the header. */
    private static @Nullable String contentType(Message message) {
        String type = (String) message.get(Message.CONTENT_TYPE);
        boolean addsCharset = type != null
                && message.get(Message.ENCODING) != null
                && !Boolean.TRUE.equals(message.get(Message.INBOUND_MESSAGE))
                && !type.contains("charset=")
                && !type.startsWith("multipart/");
        return addsCharset ? type + "; charset=" + message.get(Message.ENCODING) : type;
    }

    private static @Nullable String header(Message message, String name) {
        return message.get(Message.PROTOCOL_HEADERS) instanceof Map<?, ?> headers
                        && headers.get(name) instanceof List<?> values
                        && !values.isEmpty()
                ? String.valueOf(values.get(0))
                : null;
    }
}
