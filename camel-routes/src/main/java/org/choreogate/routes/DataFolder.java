package org.choreogate.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.camel.util.FileUtil;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Outage;
import org.choreogate.routes.store.Principal;
import org.choreogate.routes.store.WholeFile;

/** The folder that one gateway has to itself. */
final class DataFolder implements AutoCloseable {
    /** The database's driver unpacks a library, and fails obscurely without room for it. */
    private static final int STARTING_MEGABYTES = 4;

    private final Path root;
    private final FileChannel lock;
    private final String gateway;

    private DataFolder(Path root, FileChannel lock, String gateway) {
        this.root = root;
        this.lock = lock;
        this.gateway = gateway;
    }

    static DataFolder open(Path root) throws IOException {
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new IOException(root + ": is not a folder");
        }
        Files.createDirectories(root);
        FileChannel lock =
                FileChannel.open(root.resolve("gateway.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (!acquire(lock)) {
            lock.close();
            throw new IOException(root + ": another gateway is using this folder");
        }
        Path identity = root.resolve("gateway.id");
        if (!Files.exists(identity)) {
            writePrivately(identity, UUID.randomUUID().toString());
        }
        DataFolder folder =
                new DataFolder(root, lock, Files.readString(identity).strip());
        if (Files.exists(folder.work())) {
            FileUtil.removeDir(folder.work().toFile());
        }
        Files.createDirectories(folder.work(), WholeFile.permissions("rwx------"));
        if (Files.getFileStore(root).getUsableSpace() < (long) STARTING_MEGABYTES << 20) {
            folder.close();
            throw new IOException(root + ": " + Outage.DISK_FULL + "; it needs " + STARTING_MEGABYTES + " MB to start");
        }
        return folder;
    }

    private static boolean acquire(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    /** Tells this gateway from others that share its database. */
    String gateway() {
        return gateway;
    }

    Path inbox() {
        return root.resolve("inbox");
    }

    /** Is emptied at each start. */
    Path work() {
        return root.resolve("state").resolve("temporary");
    }

    Path state() {
        return root.resolve("state");
    }

    /** Makes a new admin token if the file is missing, or the database knows no token at all. */
    void provideAdminToken(Database database) throws IOException {
        Path file = root.resolve("admin.token");
        if (Files.exists(file)
                && !database.read(tables -> tables.tokens().all()).isEmpty()) {
            return;
        }
        Files.deleteIfExists(file);
        writePrivately(file, database.write(tables -> {
            tables.tokens().revokeOwn(gateway);
            tables.audit().add("gateway", "", "token-issued", "admin.token of the gateway " + gateway);
            Function<String, Optional<String>> issue =
                    name -> tables.tokens().issue(new Principal(name, Principal.Role.ADMIN, List.of(), ""), gateway);
            return issue.apply("admin")
                    .or(() -> issue.apply("admin-" + gateway))
                    .orElseThrow();
        }));
    }

    private static void writePrivately(Path file, String line) throws IOException {
        WholeFile.write(file, out -> out.write((line + "\n").getBytes(UTF_8)));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
