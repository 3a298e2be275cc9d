package org.choreogate.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * The topics of two partitions in format version 1, as they stood in the middle of some traffic. Each line has a topic,
 * a partition, and a record.
 */
class StoredTopicsTest {
    private static final Path SAMPLE = Path.of("src/test/resources/topics-v1.txt");

    @Test
    void workersGoOnFromTheTopicsOfVersionOne() throws IOException {
        PaperCluster cluster = new PaperCluster(new Random(1), 2, PaperCluster.BOUNDS);
        Base64.Decoder base64 = Base64.getDecoder();
        for (String line : Files.readAllLines(SAMPLE)) {
            String[] words = line.split(" ", -1);
            PaperCluster.Partition partition = cluster.partitions.get(Integer.parseInt(words[1]));
            switch (words[0]) {
                case "changelog" -> partition.put(base64.decode(words[2]), base64.decode(words[3]));
                case "shuffle" ->
                    partition.parcels.get(Integer.parseInt(words[2])).add(base64.decode(words[3]));
                default ->
                    partition.events.add(
                            new PaperCluster.Written(Long.parseLong(words[2]), Long.parseLong(words[3]), words[4]));
            }
        }
        cluster.partitions.forEach(PaperCluster.Partition::restart);
        cluster.skip(4_000);
        cluster.judgeUntil(Script.START + 10_000);

        assertThat(Script.inBrief(cluster.findings))
                .isEqualTo(List.of(
                        "asked overdue-message client advice",
                        "calling overdue-message carrier book",
                        "racing unexpected-message depot open",
                        "resting unexpected-message depot open"));
    }
}
