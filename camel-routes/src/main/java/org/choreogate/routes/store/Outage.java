package org.choreogate.routes.store;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** A failure of the disk or the database. It is nobody's mistake, and passes without a restart. */
public final class Outage {
    public static final String DISK_FULL = "the gateway's disk is full";
    public static final String DATABASE_DOWN = "the database is down";

    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);
    private static final Map<String, Long> LAST_LOGGED = new ConcurrentHashMap<>();
    private static final Duration QUIET = Duration.ofMinutes(1);

    private Outage() {}

    /** The outage that a failure comes down to, if it is one, in words that name no file and no host. */
    public static Optional<String> behind(Throwable failure) {
        return Optional.ofNullable(describe(failure))
                .or(() -> Optional.ofNullable(failure.getCause()).flatMap(Outage::behind));
    }

    private static @Nullable String describe(Throwable failure) {
        if (failure instanceof SQLiteException embedded) {
            // The low byte is the primary code.
            return switch (SQLiteErrorCode.getErrorCode(embedded.getResultCode().code & 0xFF)) {
                case SQLITE_FULL -> DISK_FULL;
                case SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_READONLY -> "the gateway cannot write to its disk";
                case SQLITE_BUSY -> "the database is locked";
                default -> null;
            };
        }
        if (failure instanceof SQLException shared) {
            // PostgreSQL's classes: a lost connection, a lack of resources, and an operator's intervention.
            String state = String.valueOf(shared.getSQLState());
            if (state.equals("53100")) {
                return "the database's disk is full";
            }
            return state.matches("(08|53|57|25006).*") || shared instanceof SQLTransientConnectionException
                    ? DATABASE_DOWN
                    : null;
        }
        String reason = failure instanceof FileSystemException file
                ? file.getReason()
                : failure.getClass() == IOException.class ? failure.getMessage() : null;
        return reason == null
                ? null
                : reason.equals("No space left on device") ? DISK_FULL : "the gateway cannot use its disk: " + reason;
    }

    /**
     * Logs a failure at most once a minute, however often the work is tried again. An outage takes one line.
     *
     * @param consequence one of a fixed few
     */
    public static void log(String consequence, Throwable failure) {
        Optional<String> outage = behind(failure);
        String line = consequence + ": " + outage.orElse(failure.getClass().getName());
        long now = System.nanoTime();
        Long last = LAST_LOGGED.get(line);
        if (last == null || now - last > QUIET.toNanos()) {
            LAST_LOGGED.put(line, now);
            if (outage.isPresent()) {
                LOG.warn("{}", line);
            } else {
                LOG.error(consequence, failure);
            }
        }
    }

    /** Work that is tried again later. */
    public interface Chore {
        void run() throws IOException;
    }

    /** Tells whether the work was done, and {@link #log logs} why not. */
    public static boolean survive(String consequence, Chore chore) {
        try {
            chore.run();
            return true;
        } catch (IOException | RuntimeException e) {
            log(consequence, e);
            return false;
        }
    }
}
