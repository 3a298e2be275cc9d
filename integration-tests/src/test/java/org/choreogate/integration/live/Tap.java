package org.choreogate.integration.live;

import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.cxf.Bus;
import org.apache.cxf.feature.AbstractFeature;
import org.apache.cxf.interceptor.AttachmentInInterceptor;
import org.apache.cxf.interceptor.Fault;
import org.apache.cxf.interceptor.InterceptorProvider;
import org.apache.cxf.interceptor.MessageSenderInterceptor;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;
import org.apache.cxf.transport.common.gzip.GZIPInInterceptor;
import org.apache.cxf.transport.common.gzip.GZIPOutInterceptor;
import org.apache.cxf.transport.http.AbstractHTTPDestination;

/** Keeps the bodies of one end as they are on the wire, outside compression. */
final class Tap extends AbstractFeature {
    final List<byte[]> received = new CopyOnWriteArrayList<>();
    final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();
    final List<String> requestForms = new CopyOnWriteArrayList<>();

    private final List<ByteArrayOutputStream> sent = new CopyOnWriteArrayList<>();

    List<byte[]> sent() {
        return sent.stream()
                .map(ByteArrayOutputStream::toByteArray)
                .filter(body -> body.length > 0)
                .toList();
    }

    @Override
    protected void initializeProvider(InterceptorProvider provider, Bus bus) {
        provider.getInInterceptors().add(new In());
        provider.getOutInterceptors().add(new Out());
        provider.getOutFaultInterceptors().add(new Out());
    }

    private final class In extends AbstractPhaseInterceptor<Message> {
        In() {
            super(Phase.RECEIVE);
            addBefore(List.of(GZIPInInterceptor.class.getName(), AttachmentInInterceptor.class.getName()));
        }

        @Override
        public void handleMessage(Message message) {
            if (message.get(AbstractHTTPDestination.HTTP_REQUEST) instanceof HttpServletRequest request) {
                callerPorts.add(request.getRemotePort());
                requestForms.add(request.getContentType() + " " + request.getHeader("Content-Encoding"));
            }
            try {
                byte[] body = message.getContent(InputStream.class).readAllBytes();
                received.add(body);
                message.setContent(InputStream.class, new ByteArrayInputStream(body));
            } catch (IOException e) {
                throw new Fault(e);
            }
        }
    }

    private final class Out extends AbstractPhaseInterceptor<Message> {
        Out() {
            super(Phase.PREPARE_SEND);
            addAfter(MessageSenderInterceptor.class.getName());
            addBefore(GZIPOutInterceptor.class.getName());
        }

        @Override
        public void handleMessage(Message message) {
            ByteArrayOutputStream copy = new ByteArrayOutputStream();
            sent.add(copy);
            message.setContent(OutputStream.class, new FilterOutputStream(message.getContent(OutputStream.class)) {
                @Override
                public void write(int value) throws IOException {
                    write(new byte[] {(byte) value}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    copy.write(bytes, offset, length);
                    out.write(bytes, offset, length);
                }
            });
        }
    }
}
