package org.choreogate.routes.store;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Digests;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** Tokens, and the logins that were made with them. Both are 256 random bits, of which only a hash is kept. */
public record Tokens(Handle sql) {
    public static final Duration LOGIN_TIME = Duration.ofHours(12);

    private static final SecureRandom RANDOM = new SecureRandom();

    public static String secret() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /**
     * @param gateway the gateway whose own admin token this is, or empty
     * @return the new token, unless the name is taken
     */
    public Optional<String> issue(Principal principal, String gateway) {
        String token = "cg_" + secret();
        int added = sql.execute(
                "INSERT INTO token VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO NOTHING",
                principal.name(),
                Digests.of(token),
                principal.role().name(),
                String.join(" ", principal.environments()),
                principal.party(),
                gateway);
        return added > 0 ? Optional.of(token) : Optional.empty();
    }

    /** Ends its logins too, and tells whether there was such a token. */
    public boolean revoke(String name) {
        return sql.execute("DELETE FROM token WHERE name = ?", name) > 0;
    }

    public void revokeOwn(String gateway) {
        sql.execute("DELETE FROM token WHERE gateway = ?", gateway);
    }

    public List<Principal> all() {
        return principals(sql.select("SELECT * FROM token ORDER BY name"));
    }

    public Optional<Principal> byToken(String token) {
        return principals(sql.select("SELECT * FROM token WHERE hash = ?", Digests.of(token))).stream()
                .findFirst();
    }

    public Optional<Principal> byLogin(String secret) {
        return principals(sql.select(
                        "SELECT t.* FROM token t JOIN login l ON l.token = t.name WHERE l.hash = ? AND expires > ?",
                        Digests.of(secret),
                        System.currentTimeMillis()))
                .stream()
                .findFirst();
    }

    /** @return the login's secret */
    public String logIn(Principal principal) {
        String secret = secret();
        long now = System.currentTimeMillis();
        sql.execute("DELETE FROM login WHERE expires <= ?", now);
        sql.execute(
                "INSERT INTO login VALUES (?, ?, ?)",
                Digests.of(secret),
                principal.name(),
                now + LOGIN_TIME.toMillis());
        return secret;
    }

    public void logOut(String secret) {
        sql.execute("DELETE FROM login WHERE hash = ?", Digests.of(secret));
    }

    private static List<Principal> principals(Query query) {
        return query.map((row, context) -> new Principal(
                        row.getString("name"),
                        Principal.Role.valueOf(row.getString("role")),
                        Stream.of(row.getString("environments").split(" "))
                                .filter(name -> !name.isEmpty())
                                .toList(),
                        row.getString("party")))
                .list();
    }
}
