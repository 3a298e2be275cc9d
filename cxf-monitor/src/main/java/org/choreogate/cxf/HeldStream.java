package org.choreogate.cxf;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.cxf.message.Message;
import org.choreogate.conformance.Payload;

/**
 * Keeps what is written until it is closed or full, shows that to an observer, and then passes everything on. If the
 * observer throws, not a byte is passed on and the transport stays free for a fault.
 */
final class HeldStream extends OutputStream {
    private enum State {
        HOLDING,
        PASSING,
        REFUSED
    }

    private final Message message;
    private final OutputStream target;
    private final int limit;
    private final Consumer<Payload> observer;
    private State state = State.HOLDING;
    private byte[] held = new byte[0];
    private int length;

    HeldStream(Message message, int limit, Consumer<Payload> observer) {
        this.message = message;
        this.target = message.getContent(OutputStream.class);
        this.limit = limit;
        this.observer = observer;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        int kept = 0;
        if (state == State.HOLDING) {
            kept = Math.min(count, limit - length);
            if (length + kept > held.length) {
                held = Arrays.copyOf(held, (int) Math.min(limit, Math.max(length + kept, 4L * length)));
            }
            System.arraycopy(bytes, offset, held, length, kept);
            length += kept;
            if (kept < count) {
                release(false);
            }
        }
        if (state == State.PASSING) {
            target.write(bytes, offset + kept, count - kept);
        }
    }

    @Override
    public void flush() throws IOException {
        if (state == State.PASSING) {
            target.flush();
        }
    }

    @Override
    public void close() throws IOException {
        if (state == State.HOLDING) {
            release(true);
        }
        if (state == State.PASSING) {
            target.close();
        }
    }

    private void release(boolean complete) throws IOException {
        state = State.REFUSED;
        observer.accept(Payloads.of(message, held, length, complete));
        state = State.PASSING;
        target.write(held, 0, length);
    }
}
