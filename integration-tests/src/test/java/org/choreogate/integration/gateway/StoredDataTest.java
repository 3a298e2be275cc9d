package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPInputStream;
import org.choreogate.routes.store.Database;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one release has stored, later ones must read. The sample holds {@link Shops#SHOP} and {@link Shops#BANK}. */
class StoredDataTest {
    @TempDir
    Path data;

    private Path database;

    @BeforeEach
    void unpack() throws IOException {
        database = Files.createDirectories(data.resolve("state")).resolve("gateway.db");
        try (InputStream sample = new GZIPInputStream(getClass().getResourceAsStream("gateway-v1.db.gz"))) {
            Files.copy(sample, database);
        }
    }

    @Test
    void aDatabaseOfVersionOneStillProtectsItsDeployments() throws IOException {
        try (TestGateway gateway = TestGateway.start(data)) {
            assertThat(gateway.admin().live("test")).containsExactly("bank:1", "shop:1");
            gateway.admin().get("/environments/test/deployments/bank").is(200);
            assertThat(gateway.admin()
                            .deploy("test", "other", Shops.STRICT_BANK)
                            .is(409)
                            .each("/partners", "name"))
                    .containsExactly("bank", "shop");
        }
    }

    @Test
    void aDatabaseOfALaterReleaseIsRefused() throws SQLException {
        try (Connection connection = DriverManager.getConnection(Database.embedded(database));
                Statement sql = connection.createStatement()) {
            sql.execute(
                    "INSERT INTO flyway_schema_history (installed_rank, version, description, type, script,"
                            + " installed_by, execution_time, success) VALUES (99, '99', 'later', 'SQL', 'later.sql', '', 0, 1)");
        }
        assertThatThrownBy(() -> TestGateway.start(data)).hasMessageContaining("does not fit this release");
    }
}
