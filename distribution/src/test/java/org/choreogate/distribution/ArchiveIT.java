package org.choreogate.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the archive outside the checkout, makes it read-only, and runs it through two symbolic links. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
    @TempDir
    static Path folder;

    private static String shell(String script) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        "bash",
                        "-ec",
                        "export JAVA_HOME=$2 PATH=$PWD/bin:$PATH; home=$PWD/'my tools'; " + script,
                        "bash",
                        System.getProperty("archive"),
                        System.getProperty("java.home"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @BeforeAll
    static void unpack() throws IOException, InterruptedException {
        shell(
                """
                mkdir "$home" bin work
                tar xzf "$1" -C "$home" --strip-components=1
                chmod -R a-w "$home"
                ln -s "../my tools/bin/choreogate" bin/link && ln -s link bin/choreogate
                """);
    }

    @AfterAll
    static void allowRemoval() throws IOException, InterruptedException {
        shell("chmod -R u+w \"$home\"");
    }

    /** Permissions do not stop root, so the test also looks for what was written. */
    @Test
    void itChecksAndReportsWithoutWritingToItself() throws IOException, InterruptedException {
        String output = shell(
                """
                cd work && touch start
                choreogate report "$home/wsdl-samples/marketplace-no-reply" --out reports || echo "status $?"
                choreogate --version
                echo "written: [$(find "$home" -newer start)]"
                """);

        assertThat(output)
                .contains("error [missing-reply]", "status 1", "written: []")
                .containsPattern("choreogate \\d");
        assertThat(folder.resolve("work/reports/seller.html")).content().contains("<svg");
    }

    @Test
    void bashCompletesCommandsAndOptions() throws IOException, InterruptedException {
        String output = shell(
                """
                set +e; source "$home/completion/choreogate.bash"
                offer() { COMP_LINE=$*; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _complete_choreogate 2>/dev/null; echo "${COMPREPLY[@]}"; }
                offer choreogate repo; offer choreogate check --aga
                """);

        assertThat(output.lines()).containsExactly("report", "--against");
    }

    @Test
    void theNoticesNameEveryLibrary() throws IOException {
        String notices = Files.readString(folder.resolve("my tools/THIRD-PARTY-NOTICES.txt"));
        List<String> named = Pattern.compile("\\([^: ]+:([^: ]+):([^: )]+)\\)\n")
                .matcher(notices)
                .results()
                .map(library -> library.group(1) + "-" + library.group(2))
                .toList();

        try (Stream<Path> jars = Files.list(folder.resolve("my tools/lib"))) {
            assertThat(jars.map(jar -> jar.getFileName().toString()).filter(jar -> !isOwn(jar)))
                    .isNotEmpty()
                    .allMatch(jar -> named.stream().anyMatch(jar::startsWith));
        }
    }

    private static boolean isOwn(String jar) {
        return Files.isDirectory(Path.of("..", jar.replaceFirst("-\\d.*", "")));
    }
}
