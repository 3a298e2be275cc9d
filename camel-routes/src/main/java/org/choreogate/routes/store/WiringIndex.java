package org.choreogate.routes.store;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.Digests;
import org.choreogate.bpel.wiring.Footprint;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Which versions of one environment hold which wiring keys. A look-up costs the same in an environment of any size. */
public record WiringIndex(Handle sql, String environment) {
    private static final int KEYS_PER_QUERY = 500;
    private static final int HASH_DIGITS = 32;

    /** The parts of a {@link Footprint}. */
    public enum Role {
        PROVIDES,
        AWAITS,
        CALLS,
        ANSWERS;

        public Set<String> of(Footprint footprint) {
            return switch (this) {
                case PROVIDES -> footprint.provides();
                case AWAITS -> footprint.awaits();
                case CALLS -> footprint.calls();
                case ANSWERS -> footprint.answers();
            };
        }
    }

    /** A footprint with these keys in each role. */
    public static Footprint footprint(Function<Role, Stream<String>> keys) {
        Function<Role, Set<String>> set = role -> keys.apply(role).collect(Collectors.toCollection(TreeSet::new));
        return new Footprint(
                set.apply(Role.PROVIDES), set.apply(Role.AWAITS), set.apply(Role.CALLS), set.apply(Role.ANSWERS));
    }

    /** The form in which the index takes and gives keys, whose length users could otherwise choose. */
    public static Footprint hashed(Footprint plain) {
        return footprint(role -> role.of(plain).stream().map(WiringIndex::hashed));
    }

    public static String hashed(String key) {
        return Digests.of(key).substring(0, HASH_DIGITS);
    }

    public void add(Version version, Footprint footprint) {
        try (PreparedBatch batch = sql.prepareBatch("INSERT INTO wiring_key VALUES (?, ?, ?, ?, 'live')")) {
            for (Role role : Role.values()) {
                role.of(footprint).forEach(key -> batch.add(version.id(), role.name(), key, environment));
            }
            batch.execute();
        }
    }

    public Footprint footprint(Version version) {
        List<Map.Entry<String, String>> rows = sql.select(
                        "SELECT role, hash FROM wiring_key WHERE version = ?", version.id())
                .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
                .list();
        return footprint(role ->
                rows.stream().filter(row -> row.getKey().equals(role.name())).map(Map.Entry::getValue));
    }

    /** The live versions that hold one of the keys. */
    public Set<Version> live(Role role, Collection<String> keys) {
        return holders("live", role, keys, Integer.MAX_VALUE);
    }

    /** Up to so many of the live versions that hold the key. */
    public Set<Version> someLive(Role role, String key, int limit) {
        return holders("live", role, List.of(key), limit);
    }

    /** The versions that are no longer live, still have instances, and hold one of the keys. */
    public Set<Version> running(Role role, Collection<String> keys) {
        return holders("running", role, keys, Integer.MAX_VALUE);
    }

    private Set<Version> holders(String standing, Role role, Collection<String> keys, int limit) {
        Set<Version> found = new TreeSet<>(Comparator.comparingLong(Version::id));
        List<String> all = List.copyOf(keys);
        for (int from = 0; from < all.size(); from += KEYS_PER_QUERY) {
            sql.createQuery("SELECT " + Version.COLUMNS + " FROM version v WHERE id IN (SELECT version FROM wiring_key"
                            + " WHERE environment = :environment AND standing = :standing AND role = :role"
                            + " AND hash IN (<keys>) LIMIT :most)")
                    .bind("environment", environment)
                    .bind("standing", standing)
                    .bind("role", role.name())
                    .bind("most", limit)
                    .bindList("keys", all.subList(from, Math.min(all.size(), from + KEYS_PER_QUERY)))
                    .mapTo(Version.class)
                    .forEach(found::add);
        }
        return found;
    }
}
