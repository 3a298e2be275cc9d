package org.choreogate.cxf;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.apache.cxf.interceptor.AttachmentInInterceptor;
import org.apache.cxf.interceptor.Fault;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;
import org.apache.cxf.transport.common.gzip.GZIPInInterceptor;
import org.choreogate.conformance.Payload;

/** Reads the start of an incoming body, puts it back, and shows it to the monitor if it is a request. */
final class InboundInterceptor extends AbstractPhaseInterceptor<Message> {
    private static final int USUAL_BYTES = 2048;

    private final Calls calls;

    InboundInterceptor(Calls calls) {
        super(calls.idFor(InboundInterceptor.class), Phase.RECEIVE);
        this.calls = calls;
        addAfter(GZIPInInterceptor.class.getName());
        addBefore(AttachmentInInterceptor.class.getName());
    }

    @Override
    public void handleMessage(Message message) {
        if (message.getContent(InputStream.class) == null) {
            return;
        }
        if (!isRequestor(message)) {
            calls.service(message).ifPresent(service -> calls.request(message, service, peek(message)));
        } else if (calls.isObserved(message) || message.containsKey(Message.DECOUPLED_CHANNEL_MESSAGE)) {
            message.setContent(Payload.class, peek(message));
        }
    }

    /** A server sends a fault, which is observed in its turn, unless the operation has no way to send one. */
    @Override
    public void handleFault(Message message) {
        if (isRequestor(message) || message.getExchange().isOneWay()) {
            calls.end(message, false);
        }
    }

    private Payload peek(Message message) {
        InputStream source = message.getContent(InputStream.class);
        int limit = calls.maxBodyBytes();
        byte[] bytes = new byte[USUAL_BYTES];
        int length;
        try {
            length = source.readNBytes(bytes, 0, bytes.length);
            while (length == bytes.length && length <= limit) {
                bytes = Arrays.copyOf(bytes, (int) Math.min(4L * length, limit + 1L));
                length += source.readNBytes(bytes, length, bytes.length - length);
            }
        } catch (IOException e) {
            // The transport failed, and would have for the parser too.
            throw new Fault(e);
        }
        boolean complete = length <= limit;
        InputStream read = new ByteArrayInputStream(bytes, 0, length);
        message.setContent(
                InputStream.class, new FilterInputStream(complete ? read : new SequenceInputStream(read, source)) {
                    @Override
                    public void close() throws IOException {
                        source.close();
                    }
                });
        return Payloads.of(message, bytes, Math.min(length, limit), complete);
    }
}
