package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a fresh clone of the sources, in a C locale, with spaces and accents in every path. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    static Path folder;

    private static Checks.Outcome firstRun;

    /** The names are made by the shell, since this JVM's own locale may be unable to spell them. */
    private static Checks.Outcome shell(String script) throws IOException, InterruptedException {
        String preamble =
                """
                set -e; export LC_ALL=C JAVA_HOME="$2"; original=$1
                copy=$(printf 'ch\\303\\250ck out'); orders=$(printf 'mes d\\303\\251p\\303\\264ts')
                """;
        return Checks.execute(
                folder,
                List.of(
                        "sh",
                        "-c",
                        preamble + script,
                        "sh",
                        Checks.CHECKOUT.toString(),
                        System.getProperty("java.home")));
    }

    @BeforeAll
    static void buildOnFirstUse() throws IOException, InterruptedException {
        firstRun = shell(
                """
                mkdir origin bin
                (cd "$original" && tar cf - choreogate .mvn pom.xml */pom.xml */src/main wsdl-samples) | tar xf - -C origin
                cp "$original/.gitignore" origin && git -C origin init -q && git -C origin add .
                git -C origin -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm Sources
                git clone -q "file://$PWD/origin" "$copy"
                cp -R "$original/wsdl-samples/marketplace-no-reply" "$orders"
                ln -s "../$copy/choreogate" bin/link && ln -s link bin/choreogate
                bin/choreogate check "$orders"
                """);
    }

    @org.junit.jupiter.api.AfterAll
    static void removeWhatThisJvmMayBeUnableToName() throws IOException, InterruptedException {
        assertThat(shell("rm -rf \"$copy\" \"$orders\"").status()).isZero();
    }

    @Test
    void theFirstRunBuildsAndKeepsMavenOffStandardOutput() {
        assertThat(firstRun.status()).as(firstRun.err()).isEqualTo(1);
        assertThat(firstRun.err()).contains("building");
        assertThat(firstRun.out()).startsWith("mes dépôts/marketplace.bpel:").contains("mes dépôts: block");
    }

    @Test
    void aLaterRunBuildsNothingAndWorksFromAnyFolder() throws IOException, InterruptedException {
        Checks.Outcome outcome =
                shell("cd \"$copy/wsdl-samples/marketplace\"; PATH=$PWD/../../../bin:$PATH choreogate check .");

        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains(".: pass");
    }

    @Test
    void aChangedSourceIsBuiltAndAFailedBuildRunsNothing() throws IOException, InterruptedException {
        Checks.Outcome broken = shell(
                """
                echo 'not Java' > "$copy/cli/src/main/java/Broken.java"
                bin/choreogate --version
                """);
        Checks.Outcome mended = shell("rm \"$copy/cli/src/main/java/Broken.java\"; bin/choreogate --version");

        assertThat(broken.status()).isEqualTo(2);
        assertThat(broken.out()).isEmpty();
        assertThat(broken.err()).contains("Broken.java", "the build failed");
        assertThat(mended.out()).matches("choreogate \\d.*\n");
    }
}
