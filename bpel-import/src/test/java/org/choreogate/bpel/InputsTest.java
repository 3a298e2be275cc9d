package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.bpel.Fixture.SHIP;
import static org.choreogate.bpel.Fixture.depot;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.shop;
import static org.choreogate.bpel.Fixture.trade;
import static org.choreogate.bpel.Fixture.unchecked;
import static org.choreogate.bpel.Fixture.wires;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.choreogate.bpel.model.Deployment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputsTest {
    @TempDir
    Path folder;

    private void assertUnusable(Path path, String message) {
        assertThatThrownBy(() -> Importer.read(List.of(path)))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageStartingWith(path.toString())
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void inputWithoutAProcessGetsOneLineThatNamesTheCause() throws Exception {
        assertUnusable(folder, "holds no BPEL process");
        assertUnusable(folder.resolve("gone"), "no such file or folder");
        wsdl().with("text.bpel", "hello")
                .with("empty.bpel", "")
                .with("page.bpel", "<html/>")
                .with("notes.txt", "hello")
                .with("app.zip", "hello")
                .with("cut.bpel", "<process>\n\n<sequence></process>")
                .with("prefix.bpel", "<bpel:process/>")
                .with("entity.bpel", "<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY e SYSTEM 'notes.txt'>]><a>&e;</a>")
                .with("latin.bpel", "<process>\n<!-- caf\u00e9 --></process>".getBytes(StandardCharsets.ISO_8859_1))
                .writeTo(folder);
        assertUnusable(folder.resolve("text.bpel"), ":1: is not well-formed XML");
        assertUnusable(folder.resolve("empty.bpel"), ":1: is not well-formed XML");
        assertUnusable(folder.resolve("notes.txt"), ":1: is not well-formed XML");
        assertUnusable(folder.resolve("cut.bpel"), ":3: is not well-formed XML");
        assertUnusable(folder.resolve("prefix.bpel"), "The prefix \"bpel\" is not declared");
        assertUnusable(folder.resolve("page.bpel"), "is not a BPEL process");
        assertUnusable(folder.resolve("trade.wsdl"), "is not a BPEL process");
        assertUnusable(folder.resolve("entity.bpel"), ":2: has a DOCTYPE");
        assertUnusable(folder.resolve("latin.bpel"), ":2: is not XML in UTF-8");
        assertUnusable(folder.resolve("app.zip"), "is not a readable zip archive");
    }

    @Test
    void oneBadFileIsReportedAndDoesNotStopTheRest() throws Exception {
        Deployment deployment = trade().with("bad.bpel", "<process")
                .with("deploy.xml", "<deploy")
                .with("pom.xml", "not ours")
                .with("._shop.bpel", "a resource fork")
                .with(".svn/text.bpel", "hidden")
                .read(folder);

        assertThat(deployment.wires()).hasSize(2);
        assertThat(deployment.unchecked())
                .map(problem -> Path.of(problem.position().file()).getFileName().toString())
                .containsExactly("bad.bpel", "deploy.xml");
    }

    @Test
    void copiesUnderBuildFoldersAndInArchivesCountOnce() throws Exception {
        Fixture stale =
                trade().with("depot.bpel", depot("depot").replace(SHIP, "")).with("rules.lts", "progress P = {a}");
        Deployment deployment = new Fixture()
                .with("src", trade().with("rules.lts", "progress P = {a}").with("shop - Copy.bpel", shop("shop")))
                .with("build/classes", stale)
                .with("target/app.jar", stale.zipped())
                .with("app.zip", trade().zipped())
                .read(folder);

        assertThat(deployment.processes())
                .hasSize(2)
                .allMatch(process -> process.position().file().contains("src"));
        assertThat(deployment.propertyFiles()).singleElement().satisfies(file -> assertThat(file.file())
                .contains("src"));
    }

    @Test
    void aStalePropertyFileUnderABuildFolderIsLeftOut() throws Exception {
        Deployment deployment = trade().with("rules.lts", "progress New = {a}")
                .with("target/rules.lts", "progress Old = {a}")
                .with("other/deploy/rules.lts", "progress Other = {a}")
                .read(folder);

        assertThat(deployment.propertyFiles())
                .map(Deployment.TextFile::text)
                .containsExactly("progress Other = {a}", "progress New = {a}");
    }

    @Test
    void aDeploymentIsTheSameHoweverItsFilesAreSaved() throws Exception {
        Fixture clean = trade().with(
                        "deploy.xml",
                        WiringTest.deploy(
                                WiringTest.entry("sh\u00f6p", WiringTest.bind("invoke", "supplier", "d\u00e9p\u00f4t")),
                                WiringTest.entry("depot", WiringTest.bind("provide", "buyer", "d\u00e9p\u00f4t"))))
                .with("shop.bpel", shop("sh\u00f6p"));
        List<String> expected = summary(clean.read(folder));
        assertThat(expected).contains("sh\u00f6p/supplier > depot/buyer");

        Map<String, Fixture> variants = new LinkedHashMap<>();
        for (String encoding : List.of("UTF-16", "UTF-16LE", "UTF-16BE", "windows-1252", "ISO-8859-1")) {
            variants.put(encoding, clean.map(text -> ("<?xml version='1.0' encoding='" + encoding + "'?>" + text)
                    .getBytes(Charset.forName(encoding))));
        }
        variants.put(
                "UTF-16 with only a mark", clean.map(text -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE)));
        variants.put("byte order mark", changed(clean, text -> "\uFEFF" + text));
        variants.put("CRLF", changed(clean, text -> text.replace("\n", "\r\n")));
        variants.put("CR", changed(clean, text -> text.replace("\n", "\r")));
        variants.put("other prefixes", changed(clean, text -> text.replace("xmlns:t=", "xmlns:q=")
                .replaceAll("(['\">/])t:", "$1q:")));
        variants.put("prefixed elements", changed(clean, text -> text.replace(" xmlns=", " xmlns:z=")
                .replaceAll("<(/?)(\\w+[\\s/>])", "<$1z:$2")));
        variants.put(
                "zipped",
                new Fixture()
                        .with(
                                "App.SAR",
                                new Fixture().with("d\u00e9p\u00f4t", clean).zipped()));
        variants.put("spaces", new Fixture().with("my files 100% !", clean));
        if (Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode('\u00e9')) {
            variants.put("accents", new Fixture().with("mes d\u00e9p\u00f4ts", clean));
        }
        for (Map.Entry<String, Fixture> variant : variants.entrySet()) {
            assertThat(summary(variant.getValue().read(folder)))
                    .as(variant.getKey())
                    .isEqualTo(expected);
        }
    }

    private static Fixture changed(Fixture files, UnaryOperator<String> change) {
        return files.map(text -> change.apply(text).getBytes(StandardCharsets.UTF_8));
    }

    private static List<String> summary(Deployment deployment) {
        List<String> summary = new ArrayList<>(wires(deployment));
        deployment
                .processes()
                .forEach(process -> summary.add(Sketch.of(process) + " at "
                        + process.root().body().header().position().line()));
        deployment
                .diagnostics()
                .forEach(diagnostic -> summary.add(
                        diagnostic.rule() + " at " + diagnostic.position().line()));
        summary.addAll(unchecked(deployment));
        return summary;
    }
}
