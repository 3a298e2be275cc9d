package org.choreogate.routes.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.StatementExceptions;

/** A migrated database. When {@link #write} returns, what it wrote is on disk. */
public final class Database implements AutoCloseable {
    private static final String EMBEDDED = "jdbc:sqlite:";
    private static final int CONNECTIONS = 16;

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private Database(HikariDataSource pool) {
        this.pool = pool;
        ColumnMapper<Instant> time = (row, column, context) -> Instant.ofEpochMilli(row.getLong(column));
        jdbi = Jdbi.create(pool).registerColumnMapper(Instant.class, time);
        // A statement's arguments are users' data, and do not belong in the log.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        for (Class<?> row : List.of(
                Version.class,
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
            throw new IOException("the database does not fit this release of Choreogate: " + e.getMessage(), e);
        }
        return new Database(pool);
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
        pool.close();
    }
}
