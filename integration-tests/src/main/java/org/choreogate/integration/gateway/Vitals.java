package org.choreogate.integration.gateway;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.cli.Main;

/** What a server's JVM holds. Sizes are in bytes. */
public record Vitals(long heap, long direct, long threads, long descriptors) {
    static final Pattern LINE = Pattern.compile("vitals \\d+: .*\\R");

    /** Runs a command, and answers each byte of standard input with a line on standard error. It ends with its input. */
    public static void main(String[] arguments) throws InterruptedException {
        Thread probe = new Thread(() -> {
            try {
                for (int number = 0; System.in.read() >= 0; number++) {
                    Vitals now = measure();
                    System.err.println("vitals " + number + ": " + now.heap + " " + now.direct + " " + now.threads + " "
                            + now.descriptors);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        });
        probe.setDaemon(true);
        probe.start();
        Main.main(arguments);
    }

    static Vitals parse(String text) {
        long[] values = Stream.of(text.split(" ")).mapToLong(Long::parseLong).toArray();
        return new Vitals(values[0], values[1], values[2], values[3]);
    }

    private static Vitals measure() {
        // Before the collection, which would close what has leaked.
        long descriptors = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                ? system.getOpenFileDescriptorCount()
                : 0;
        ManagementFactory.getMemoryMXBean().gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        long direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return new Vitals(
                heap,
                direct + Math.max(0, PlatformDependent.usedDirectMemory()),
                ManagementFactory.getThreadMXBean().getThreadCount(),
                descriptors);
    }
}
