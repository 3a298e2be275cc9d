package org.choreogate.integration.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;

/** Charts, properties and thread pools of any size. */
final class Protocols {
    private static final int SERVICES = 4;

    private Protocols() {}

    /** A ring of charts of four messages each, in which a run may leave out any one, and two negative scenarios. */
    static Path charts(int count, Path folder) throws IOException {
        StringBuilder text = new StringBuilder("@startuml Ring\n[*] --> Step0\n");
        for (int i = 0; i < count; i++) {
            text.append("Step%d --> Step%d\nStep%1$d --> Step%d\n".formatted(i, (i + 1) % count, (i + 2) % count));
        }
        text.append("@enduml\n");
        for (int i = 0; i < count; i++) {
            text.append(
                    """
                    @startuml Step%1$d
                    Hub -> Service%2$d : ask%1$d
                    Service%2$d -> Store : read%1$d
                    Service%2$d --> Hub : ask%1$d
                    Hub -> Log : note%1$d
                    @enduml
                    """
                            .formatted(i, i % SERVICES));
        }
        for (int i = 0; i < 2; i++) {
            text.append(
                    """
                    @startuml Once%1$d
                    group after
                    Hub -> Service%1$d : ask%1$d
                    end
                    group not
                    Hub -> Log : note%1$d
                    end
                    group until
                    Service%1$d -> Store : read%1$d
                    end
                    @enduml
                    """
                            .formatted(i));
        }
        Files.writeString(Files.createDirectories(folder).resolve("ring.puml"), text);
        return folder;
    }

    /**
     * The recursive sample under a property that counts the depth of its calls.
     *
     * @param wraps whether the count goes round, so that the property holds; otherwise it fails at the last state
     */
    static Path recursion(Path sample, int states, boolean wraps, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (Stream<Path> files = Files.list(sample)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        Files.writeString(
                folder.resolve("protocol.lts"),
                """
                const N = %d
                property DEPTH = AT[0],
                AT[i:0..N-1] = (when (%s) receive_component_client_b -> AT[(i + 1) %% N]
                               | reply_component_client_b -> AT[(i + N - 1) %% N]).
                """
                        .formatted(states, wraps ? "i < N" : "i < N - 1"));
        return folder;
    }

    /** Three processes that call each other in a row, on a host with one thread too few. */
    static Path pool(int conversations, Path folder) throws IOException {
        return new Composition()
                .process("shop", Acts.forClient(Acts.call("depot", "order")))
                .process("depot", Acts.start("shop", "order"), Acts.call("bank", "pay"), Acts.reply("shop", "order"))
                .process("bank", Acts.start("depot", "pay"), Acts.reply("depot", "pay"))
                .file(
                        "choreogate.yaml",
                        "hosts:\n  engine:\n    processes: [shop, depot, bank]\n    threads: %d\n    conversations: %d\n"
                                .formatted(2 * conversations, conversations))
                .writeTo(folder);
    }
}
