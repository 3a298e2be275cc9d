package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** A file system of a few megabytes in memory, which a test can fill without harm. */
record SmallDisk(Path root) implements AutoCloseable {
    static final int BLOCK = 4_096;
    private static final int MEGABYTES = 16;

    /** Skips the test where it may not mount, but never in continuous integration. */
    static SmallDisk mount(Path folder) throws IOException {
        Files.createDirectories(folder);
        boolean isMounted = run("mount", "-t", "tmpfs", "-o", "size=" + MEGABYTES + "m", "tmpfs", folder.toString());
        assumeTrue(isMounted || "true".equals(System.getenv("CI")), "a tmpfs cannot be mounted");
        assertThat(Files.getFileStore(folder).getTotalSpace())
                .as("the size of a mounted tmpfs")
                .isEqualTo(MEGABYTES << 20);
        return new SmallDisk(folder);
    }

    private static boolean run(String program, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(TestGateway.program(program).toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).start().onExit().join().exitValue() == 0;
    }

    void fill() {
        assertThatIOException()
                .isThrownBy(() -> Files.write(
                        ballast(), new byte[MEGABYTES << 20], StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    }

    void free(int blocks) throws IOException {
        try (FileChannel ballast = FileChannel.open(ballast(), StandardOpenOption.WRITE)) {
            ballast.truncate(ballast.size() - (long) blocks * BLOCK);
        }
    }

    void empty() throws IOException {
        Files.delete(ballast());
    }

    private Path ballast() {
        return root.resolve("ballast");
    }

    @Override
    public void close() throws IOException {
        assertThat(run("umount", root.toString())).as("unmounted").isTrue();
    }
}
