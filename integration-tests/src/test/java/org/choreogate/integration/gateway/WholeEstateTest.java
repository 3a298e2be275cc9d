package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.choreogate.bpel.Importer;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.result.Result;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gateway looks at a part of an environment. Its answers must be those of a check of the whole. */
class WholeEstateTest {
    private static final int PROCESSES = 7;
    private static final int ESTATES = Integer.getInteger("gateway.estates", 2);

    @Test
    void aChangeIsAdmittedExactlyWhenTheWholeEstateStaysClear(@TempDir Path folder) throws Exception {
        Set<Integer> statuses = new HashSet<>();
        try (TestGateway gateway = TestGateway.start(folder.resolve("data"))) {
            for (int seed = 0; seed < ESTATES; seed++) {
                Random random = new Random(seed);
                RandomEstate estate = new RandomEstate(random, PROCESSES);
                Map<String, Path> live = new TreeMap<>();
                for (int change = 0; change < 3 * PROCESSES; change++) {
                    int process = random.nextInt(PROCESSES);
                    Composition version = estate.version(process);
                    if (seed % 2 == 1) {
                        version.file("deploy.xml", "<none/>");
                    }
                    Path archive = Files.write(folder.resolve(seed + "-" + change), Api.zip(version));
                    Map<String, Path> next = new TreeMap<>(live);
                    next.put("p" + process + ".zip", archive);
                    Result whole = Gate.check("", Importer.read(next), any -> true, false, Limits.none());

                    Api.Answer answer = gateway.admin().deploy("e" + seed, "p" + process, Files.readAllBytes(archive));

                    assertThat(answer.status())
                            .as("seed %d, change %d: %s against %s", seed, change, answer.body(), whole.findings())
                            .isEqualTo(whole.verdict().exitStatus() == 0 ? 201 : 409);
                    statuses.add(answer.status());
                    live = answer.status() == 201 ? next : live;
                }
            }
        }
        assertThat(statuses).containsExactlyInAnyOrder(201, 409);
    }
}
