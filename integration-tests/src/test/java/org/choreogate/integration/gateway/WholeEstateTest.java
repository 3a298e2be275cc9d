package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.choreogate.bpel.Importer;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Gate;
import org.choreogate.gate.result.Result;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gateway looks at a part of an environment. Its answers must be those of a check of the whole. */
class WholeEstateTest {
    private static final int ESTATES = Integer.getInteger("gateway.estates", 2);
    private static final int PROCESSES = 7;

    @Test
    void aChangeIsAdmittedExactlyWhenTheWholeEstateStaysClear(@TempDir Path folder) throws Exception {
        Set<Integer> statuses = new HashSet<>();
        try (TestGateway gateway = TestGateway.start(folder.resolve("data"))) {
            for (int seed = 0; seed < ESTATES; seed++) {
                Random random = new Random(seed);
                int[][] styles = styles(random);
                Map<String, Path> live = new TreeMap<>();
                for (int change = 0; change < 3 * PROCESSES; change++) {
                    int process = random.nextInt(PROCESSES);
                    Composition version = new Composition().process("p" + process, version(process, styles, random));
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

    /** For each caller and later provider: 0 for no call, 1 for a request, 2 for a job with a callback. */
    private static int[][] styles(Random random) {
        int[][] styles = new int[PROCESSES][PROCESSES];
        for (int provider = 2; provider < PROCESSES; provider++) {
            for (int callers = 1 + random.nextInt(2); callers > 0; callers--) {
                styles[random.nextInt(provider)][provider] = 1 + random.nextInt(2);
            }
        }
        return styles;
    }

    /** Now and then it skips a callback, or a caller waits for two. */
    private static Act version(int process, int[][] styles, Random random) {
        List<Act> work = new ArrayList<>(List.of(Acts.EMPTY));
        for (int provider = 0; provider < PROCESSES; provider++) {
            String other = "p" + provider;
            if (styles[process][provider] == 1) {
                work.add(call(other, "ask"));
            } else if (styles[process][provider] == 2) {
                work.addAll(List.of(send(other, "job"), receive(other, "done")));
                if (random.nextInt(6) == 0) {
                    work.add(receive(other, "done"));
                }
            }
        }
        Act body = new Act.Sequence(work);
        List<Act.On> starts = new ArrayList<>();
        for (int caller = 0; caller < PROCESSES; caller++) {
            String other = "p" + caller;
            if (styles[caller][process] == 1) {
                starts.add(new Act.On(start(other, "ask"), sequence(body, reply(other, "ask"))));
            } else if (styles[caller][process] == 2) {
                Act done = random.nextInt(4) == 0 ? either(send(other, "done"), Acts.EMPTY) : send(other, "done");
                starts.add(new Act.On(start(other, "job"), sequence(body, done)));
            }
        }
        return starts.isEmpty() ? forClient(body) : pick(starts.toArray(Act.On[]::new));
    }
}
