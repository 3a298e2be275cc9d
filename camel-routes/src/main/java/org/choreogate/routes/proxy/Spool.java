package org.choreogate.routes.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/** Writes lines on a thread of its own, so that a slow disk or a full pipe never holds up traffic. */
public final class Spool implements AutoCloseable {
    private static final int MAX_WAITING_CHARACTERS = 32 << 20;
    private static final int BATCH_CHARACTERS = 64 << 10;
    private static final int RETRY_MILLISECONDS = 500;
    private static final int CLOSE_MILLISECONDS = 10_000;

    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_WAITING_CHARACTERS);
    private final FileChannel out;
    private final Predicate<IOException> triesAgain;
    private final Thread writer;
    private volatile boolean open = true;

    /** @param triesAgain hears why a write has failed, once for each outage, and says whether to wait for its end */
    public Spool(FileChannel out, Predicate<IOException> triesAgain) {
        this.out = out;
        this.triesAgain = triesAgain;
        writer = new Thread(this::drain, "choreogate-spool");
        writer.setDaemon(true);
        writer.start();
    }

    /** Whether there was room for the line, which must not be empty. */
    public boolean offer(String line) {
        return open && room.tryAcquire(Math.min(line.length(), MAX_WAITING_CHARACTERS)) && lines.add(line);
    }

    private void drain() {
        try {
            StringBuilder batch = new StringBuilder();
            int taken = 0;
            for (boolean isLast = false; !isLast; ) {
                String line = lines.take();
                isLast = line.isEmpty();
                batch.append(line).append(isLast ? "" : "\n");
                taken += Math.min(line.length(), MAX_WAITING_CHARACTERS);
                if (isLast || lines.isEmpty() || batch.length() >= BATCH_CHARACTERS) {
                    isLast |= !write(ByteBuffer.wrap(batch.toString().getBytes(UTF_8)));
                    room.release(taken);
                    batch = new StringBuilder();
                    taken = 0;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            open = false;
        }
    }

    /** Goes on where a failed write stopped. If it gives up, it takes back the part that it has written. */
    private boolean write(ByteBuffer bytes) throws InterruptedException {
        for (boolean isKnown = false; bytes.hasRemaining(); ) {
            try {
                out.write(bytes);
            } catch (IOException e) {
                if (!(isKnown || triesAgain.test(e)) || !open) {
                    takeBack(bytes.position());
                    return false;
                }
                isKnown = true;
                Thread.sleep(RETRY_MILLISECONDS);
            }
        }
        return true;
    }

    private void takeBack(int bytes) {
        try {
            out.truncate(Math.max(bytes, out.size()) - bytes);
        } catch (IOException e) {
            // It is a pipe, or a file that nothing more can be done for.
        }
    }

    /** Writes what is waiting. The channel stays open. */
    @Override
    public void close() {
        open = false;
        lines.add("");
        try {
            writer.join(CLOSE_MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
