package org.choreogate.routes.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import com.zaxxer.hikari.pool.HikariPool;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;

/** A migrated database. When {@link #write} returns, what it wrote is on disk. */
public final class Database implements AutoCloseable {
    private static final String EMBEDDED = "jdbc:sqlite:";
    private static final int CONNECTIONS = 16;

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    /** SQLite removes its working files with the last connection, and could not make them again on a full disk. */
    private final @Nullable Handle anchor;

    private Database(HikariDataSource pool, boolean embedded) {
        this.pool = pool;
        ColumnMapper<Instant> time = (row, column, context) -> Instant.ofEpochMilli(row.getLong(column));
        jdbi = Jdbi.create(pool).registerColumnMapper(Instant.class, time);
        // A statement's arguments are users' data, and do not belong in the log.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        // Each admission lists the live versions, and reflection would be most of that work.
        jdbi.registerRowMapper(
                Version.class,
                (row, context) -> new Version(row.getLong(1), row.getString(2), row.getInt(3), row.getString(4)));
        for (Class<?> row : List.of(
                Versions.Entry.class,
                Environments.Entry.class,
                Decisions.Entry.class,
                Decisions.Text.class,
                Pairings.Entry.class,
                Audit.Entry.class,
                Waivers.Entry.class,
                Outbox.Delivery.class,
                Violations.Entry.class)) {
            jdbi.registerRowMapper(ConstructorMapper.factory(row));
        }
        anchor = embedded ? jdbi.open() : null;
    }

    public static String embedded(Path file) {
        return EMBEDDED + file.toUri();
    }

    /** @throws IOException with a message for the user, which never holds the URL, since that may hold a password */
    public static Database open(String url) throws IOException {
        boolean embedded = url.startsWith(EMBEDDED);
        if (!embedded && !url.startsWith("jdbc:postgresql:")) {
            throw new IOException("the database's URL must begin with jdbc:postgresql:");
        }
        HikariDataSource pool = connect(url, embedded);
        try {
            String identity =
                    embedded ? "INTEGER PRIMARY KEY AUTOINCREMENT" : "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY";
            // By default Flyway accepts a database that a later release has migrated.
            Flyway.configure()
                    .dataSource(pool)
                    .locations("classpath:org/choreogate/routes/store/migrations")
                    .placeholders(Map.of("identity", identity))
                    .ignoreMigrationPatterns("*:pending")
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            pool.close();
            throw new IOException(
                    Outage.behind(e).orElse("the database does not fit this release of Choreogate: " + e.getMessage()),
                    e);
        }
        return new Database(pool, embedded);
    }

    private static HikariDataSource connect(String url, boolean embedded) throws IOException {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setDriverClassName(embedded ? "org.sqlite.JDBC" : "org.postgresql.Driver");
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(5_000);
        if (embedded) {
            Map.of(
                            "journal_mode", "WAL",
                            "synchronous", "FULL",
                            "foreign_keys", "true",
                            "transaction_mode", "IMMEDIATE",
                            "busy_timeout", "60000")
                    .forEach(config::addDataSourceProperty);
            // SQLite ends a transaction that fails by itself, and its driver then no longer knows whether one is open.
            config.setExceptionOverride(new SQLExceptionOverride() {
                @java.lang.Override
                public SQLExceptionOverride.Override adjudicate(SQLException failure) {
                    return SQLExceptionOverride.Override.MUST_EVICT;
                }
            });
        } else {
            // Without it, a database that vanishes would keep a caller for ever. The URL may give another.
            config.addDataSourceProperty("socketTimeout", "60");
        }
        try {
            return new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            String reason =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new IOException("the database cannot be opened: " + reason, e);
        } catch (RuntimeException e) {
            throw new IOException("the database's URL is not one that PostgreSQL's driver accepts", e);
        }
    }

    /** Each statement sees what was committed before it. */
    public <T> T read(Function<Tables, T> work) {
        return jdbi.withHandle(handle -> work.apply(new Tables(handle)));
    }

    /** One transaction. */
    public <T> T write(Function<Tables, T> work) {
        return jdbi.inTransaction(handle -> work.apply(new Tables(handle)));
    }

    public void update(Consumer<Tables> work) {
        jdbi.useTransaction(handle -> work.accept(new Tables(handle)));
    }

    @Override
    public void close() {
        if (anchor != null) {
            anchor.close();
        }
        pool.close();
    }
}
