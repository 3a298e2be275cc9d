package org.choreogate.routes.flow;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.file.FileEndpoint;
import org.choreogate.bpel.model.Digests;
import org.choreogate.routes.admission.Change;
import org.choreogate.routes.admission.Decision;
import org.choreogate.routes.admission.Names;
import org.choreogate.routes.admission.Refusal;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Decisions;
import org.choreogate.routes.store.Json;
import org.choreogate.routes.store.Outage;

/**
 * Takes each archive from {@code inbox/ENV/}, and files it with its report under {@code admitted} or {@code refused}
 * there. While it is judged it lies in a hidden folder, so that a newer file of its name is never mistaken for it.
 */
public final class InboxRoute extends RouteBuilder {

    private static final String TAKEN = ".checking";
    private static final int RETRY_MILLISECONDS = 1_000;

    private final Path inbox;
    private final long maxUpload;
    private final Database database;
    private final AdmissionRoute admission;

    public InboxRoute(Path inbox, long maxUpload, Database database, AdmissionRoute admission) {
        this.maxUpload = maxUpload;
        this.inbox = inbox;
        this.database = database;
        this.admission = admission;
    }

    @Override
    public void configure() throws IOException {
        Files.createDirectories(inbox);
        try (Stream<Path> files = Files.walk(inbox, 3)) {
            for (Path file : files.toList()) {
                if (Files.isRegularFile(file) && folderOf(file).endsWith(TAKEN)) {
                    putBack(file);
                }
            }
        }
        // A file counts as whole once it has been left alone for two seconds.
        FileEndpoint files = getContext()
                .getEndpoint(
                        "file:inbox?recursive=true&minDepth=2&maxDepth=2&initialDelay=0&delay=500&delete=true"
                                + "&includeExt=" + String.join(",", Names.EXTENSIONS) + "&preMove=" + TAKEN
                                + "&readLock=changed&readLockMinAge=2000&readLockCheckInterval=100"
                                + "&readLockMinLength=0&readLockMarkerFile=false&sortBy=file:modified",
                        FileEndpoint.class);
        files.setFile(inbox.toAbsolutePath().toFile());
        from(files)
                .routeId("inbox")
                .process(exchange ->
                        take(Objects.requireNonNull(exchange.getMessage().getBody(File.class))
                                .toPath()));
    }

    private void take(Path file) throws IOException, InterruptedException {
        Path environment = folderOf(folderOf(file));
        String name = Names.ofFile(file.getFileName().toString());
        try {
            Change change = new Change(
                    environment.getFileName().toString(),
                    List.of(new Change.Deploy(name, file)),
                    "inbox",
                    false,
                    Optional.empty());
            Optional<Decisions.Text> earlier = alreadyLive(change.environment(), name, file);
            if (earlier.isPresent()) {
                file(file, environment, true, earlier.get());
            } else {
                Decision decision = admission.submit(change).join();
                file(file, environment, decision.admitted(), decision.text());
            }
        } catch (RuntimeException e) {
            Optional<String> reason =
                    Refusal.behind(e).filter(refusal -> refusal.status() < 500).map(Refusal::getMessage);
            if (reason.isPresent()) {
                file(file, environment, false, new Decisions.Text(Json.error(reason.get()), reason.get() + "\n"));
            } else {
                Outage.log("An archive stays in the inbox", e);
                putBack(file);
            }
        }
    }

    /** So it is after a crash between the decision and the filing. */
    private Optional<Decisions.Text> alreadyLive(String environment, String name, Path file) throws IOException {
        if (Files.size(file) > maxUpload) {
            throw Refusal.tooLarge(maxUpload);
        }
        String digest = Digests.of(Files.readAllBytes(file));
        return database.read(tables -> tables.versions(environment)
                .liveEntry(name)
                .filter(entry -> entry.digest().equals(digest))
                .flatMap(entry -> tables.decisions(environment).text(entry.decision())));
    }

    /** The decision is made, so this waits for a full disk, and does not have the archive judged again. */
    private void file(Path file, Path environment, boolean admitted, Decisions.Text text) throws InterruptedException {
        Path folder = environment.resolve(admitted ? "admitted" : "refused");
        String name = Names.ofFile(file.getFileName().toString());
        Outage.Chore filing = () -> {
            Files.createDirectories(folder);
            Files.writeString(folder.resolve(name + ".findings.json"), text.json());
            Files.writeString(folder.resolve(name + ".txt"), text.report());
            Files.move(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        };
        while (!Outage.survive("The inbox waits to file a report", filing)
                && Files.exists(file)
                && !getContext().isStopping()) {
            Thread.sleep(RETRY_MILLISECONDS);
        }
    }

    private static void putBack(Path file) throws IOException {
        try {
            Files.move(file, folderOf(file).resolveSibling(file.getFileName()));
        } catch (FileAlreadyExistsException e) {
            // A newer file has taken its place.
            Files.delete(file);
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }
}
