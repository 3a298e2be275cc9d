package org.choreogate.routes.admission;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Tables;
import org.choreogate.routes.store.Version;

/**
 * Decides changes as if one came after the other in each environment. A change is judged without a lock. The decision
 * is then made under the environment's lock in the database, and only if the cast is still the one that was judged;
 * otherwise the change is judged again. So a long check holds up nobody, in this gateway or another.
 */
public final class Admission {
    /** After so many lost races, a change keeps this gateway's other changes from passing it. */
    private static final int PATIENCE = 2;

    private final Database database;
    private final Path work;
    private final Checks checks;
    private final Announcer announcer;
    private final boolean publishes;
    private final Map<String, Lock> turns = new ConcurrentHashMap<>();

    /** @param publishes whether the gateway leaves its conversations to the workers behind Kafka */
    public Admission(Database database, Path work, Checks checks, Announcer announcer, boolean publishes) {
        this.database = database;
        this.work = work;
        this.checks = checks;
        this.announcer = announcer;
        this.publishes = publishes;
    }

    /** @throws Refusal if an archive is unusable, or the change names what is not there */
    public Decision decide(Change change) {
        try (Workspace workspace = new Workspace(database, work)) {
            Map<String, Upload> uploads = read(change, workspace);
            Lock turn = turns.computeIfAbsent(change.environment(), name -> new ReentrantLock(true));
            Optional<Decision> decision = Optional.empty();
            for (int lost = 0; decision.isEmpty(); lost++) {
                Supplier<Optional<Decision>> attempt = () -> attempt(change, uploads, workspace, turn);
                decision = lost < PATIENCE || change.dryRun() ? attempt.get() : holding(turn, attempt);
            }
            return decision.get();
        }
    }

    private Map<String, Upload> read(Change change, Workspace workspace) {
        Map<String, Path> files = new TreeMap<>();
        for (Change.Item item : change.items()) {
            if (item instanceof Change.Deploy deploy) {
                files.put(item.name(), deploy.archive());
            } else if (item instanceof Change.Restore restore) {
                Version old = database.read(
                                tables -> tables.versions(change.environment()).find(restore.name(), restore.version()))
                        .orElseThrow(() -> Refusal.missing("version " + restore.version() + " of " + restore.name()));
                files.put(item.name(), workspace.archive(old.digest()));
            }
        }
        return checks.limited(
                String.join(" ", files.keySet()),
                limits -> {
                    Map<String, Upload> uploads = new TreeMap<>();
                    files.forEach((name, file) -> uploads.put(name, Upload.read(name, file)));
                    return uploads;
                },
                result -> {
                    throw Refusal.unusable(
                            result.input() + ": cannot be read: " + String.join("; ", result.unfinished()));
                });
    }

    /** Gives nothing if another change came between. */
    private Optional<Decision> attempt(Change change, Map<String, Upload> uploads, Workspace workspace, Lock turn) {
        List<Cast> casts = database.read(tables -> Neighbourhood.of(tables, change, uploads));
        Set<String> charged = database.read(tables -> change.names().stream()
                .flatMap(name -> Stream.ofNullable(casts.get(0).members().get(name)))
                .flatMap(version -> tables.versions(change.environment()).charges(version).stream())
                .collect(Collectors.toSet()));
        Judgement judgement = checks.limited(
                String.join(" ", change.names()),
                limits -> new Judge(change, uploads, charged, workspace, publishes, limits).judge(casts),
                result -> Judgement.without(result.input(), result.unfinished()));
        Function<Tables, Optional<Decision>> decide = tables -> casts.equals(Neighbourhood.of(tables, change, uploads))
                ? Optional.of(new Clerk(tables, announcer, change, uploads).decide(casts, judgement))
                : Optional.empty();
        if (change.dryRun()) {
            return database.read(decide);
        }
        return holding(
                turn,
                () -> database.write(tables -> {
                    tables.environments().lock(change.environment());
                    return decide.apply(tables);
                }));
    }

    private static <T> T holding(Lock lock, Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
