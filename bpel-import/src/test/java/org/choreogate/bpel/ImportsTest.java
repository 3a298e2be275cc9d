package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.TO_DEPOT;
import static org.choreogate.bpel.Fixture.WSDL;
import static org.choreogate.bpel.Fixture.messages;
import static org.choreogate.bpel.Fixture.named;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.trade;
import static org.choreogate.bpel.Fixture.unchecked;
import static org.choreogate.bpel.Fixture.wsdl;

import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.model.Deployment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportsTest {
    /** It has the name and namespace of the real one, and lacks the request-reply operation. */
    private static final String DECOY = WSDL.replace("\"quote\"", "\"other\"");

    @TempDir
    Path folder;

    private static String importing(String location) {
        return process("p", TO_DEPOT, "<invoke partnerLink='supplier' operation='quote'/>")
                .replace("trade.wsdl", location);
    }

    private static void assertResolved(Deployment deployment) {
        assertThat(messages(deployment, "unresolved-import")).isEmpty();
        assertThat(Sketch.of(named(deployment, "p"))).isEqualTo("invoke supplier.quote!");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../my wsdl/trade.wsdl",
                "..\\my wsdl\\trade.wsdl",
                "../MY WSDL/Trade.WSDL",
                "./../my%20wsdl//trade.wsdl"
            })
    void aRelativePathIsFoundInAnySpellingOnDiskAndInAnArchive(String location) throws Exception {
        Fixture files = new Fixture()
                .with("my wsdl/trade.wsdl", WSDL)
                .with("bpel/trade.wsdl", DECOY)
                .with("bpel/p.bpel", importing(location));

        assertResolved(files.read(folder));
        assertResolved(new Fixture().with("app.bpr", files.zipped()).read(folder));
        assertResolved(Importer.read(List.of(files.writeTo(folder).resolve("bpel/p.bpel"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://soa.example/trade?wsdl",
                "C:\\work\\trade.wsdl",
                "file:/D:/old/name.wsdl",
                "/srv/trade.wsdl",
                "oramds:/apps/trade.wsdl",
                "moved/trade.wsdl",
                ""
            })
    void anyOtherLocationIsFoundByNamespaceInTheNearestFile(String location) throws Exception {
        assertResolved(new Fixture()
                .with("a/trade.wsdl", DECOY)
                .with("b/wsdl/trade.wsdl", WSDL)
                .with("b/p.bpel", importing(location))
                .read(folder));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<system systemId='http://soa.example/v2/trade.wsdl' uri='cache/trade.wsdl'/>",
                "<uri name='urn:trade' uri='cache/trade.wsdl'/>",
                "<group xml:base='cache/'><uriSuffix uriSuffix='/trade.wsdl' uri='trade.wsdl'/></group>",
                "<rewriteSystem systemIdStartString='http://soa.example/v2/' rewritePrefix='cache/'/>",
                "<nextCatalog catalog='next.xml'/>"
            })
    void aCatalogOutranksTheNearestFile(String entry) throws Exception {
        String catalog = "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>%s</catalog>";
        assertResolved(new Fixture()
                .with("p.bpel", importing("http://soa.example/v2/trade.wsdl"))
                .with("trade.wsdl", DECOY)
                .with("cache/trade.wsdl", WSDL)
                .with("catalog.xml", catalog.formatted(entry))
                .with(
                        "next.xml",
                        catalog.formatted(
                                "<uri name='urn:trade' uri='cache/trade.wsdl'/><nextCatalog catalog='catalog.xml'/>"))
                .read(folder));
    }

    @Test
    void theSettingsNameAnMdsFolderAndCatalogsOutsideTheDeployment() throws Exception {
        for (String settings : List.of("mds: ../mds", "catalogs:\n  - ../map.xml")) {
            new Fixture()
                    .with("app/p.bpel", importing("oramds:/apps/v2/trade.wsdl"))
                    .with("app/trade.wsdl", DECOY)
                    .with("app/choreogate.yaml", settings)
                    .with("mds/apps/v2/trade.wsdl", WSDL)
                    .with("map.xml", "<catalog><rewriteURI uriStartString='oramds:/' rewritePrefix='mds/'/></catalog>")
                    .writeTo(folder);

            assertResolved(Importer.read(List.of(folder.resolve("app"))));
        }
    }

    @Test
    void amongEquallyNearFilesTheOriginalAndTheProcesssNamesakeWin() throws Exception {
        String process = importing("http://soa.example/trade?wsdl");

        assertResolved(new Fixture()
                .with("p.bpel", process)
                .with("out/trade.wsdl", DECOY)
                .with("src/wsdl/trade.wsdl", WSDL)
                .read(folder));
        assertResolved(new Fixture()
                .with("p.bpel", process)
                .with("a.wsdl", DECOY)
                .with("p.wsdl", WSDL)
                .read(folder));
    }

    @Test
    void importsMayFormACycle() throws Exception {
        String first =
                "<definitions xmlns='http://schemas.xmlsoap.org/wsdl/'><import location='trade.wsdl'/></definitions>";

        assertResolved(new Fixture()
                .with("p.bpel", importing("first.wsdl"))
                .with("first.wsdl", first)
                .with("trade.wsdl", WSDL.replace("<types>", "<import location='first.wsdl'/><types>"))
                .read(folder));
    }

    @Test
    void anArchiveCannotImportWhatLiesBesideIt() throws Exception {
        for (String location : List.of(
                "../trade.wsdl",
                folder.resolve("trade.wsdl").toString(),
                folder.resolve("trade.wsdl").toUri().toString())) {
            wsdl().with(
                            "app.zip",
                            new Fixture()
                                    .with("p.bpel", importing(location))
                                    .with("choreogate.yaml", "mds: " + folder)
                                    .zipped())
                    .writeTo(folder);

            Deployment deployment = Importer.read(List.of(folder.resolve("app.zip")));
            assertThat(messages(deployment, "unresolved-import")).hasSize(1);
            assertThat(Sketch.of(named(deployment, "p"))).isEqualTo("invoke supplier.quote");
        }
    }

    @Test
    void aMissingImportWarnsOnceAndABrokenOneIsUnchecked() throws Exception {
        String imports =
                """
                <xsd:import namespace='urn:types' schemaLocation='types.xsd'/>
                <xsd:import namespace='http://schemas.xmlsoap.org/soap/encoding/'/><xsd:element""";
        Fixture files = trade().with("trade.wsdl", WSDL.replace("<xsd:element", imports));

        assertThat(files.read(folder).diagnostics())
                .filteredOn(diagnostic -> diagnostic.rule().equals("unresolved-import"))
                .singleElement()
                .satisfies(diagnostic -> {
                    assertThat(diagnostic.position().toString()).endsWith("trade.wsdl:4");
                    assertThat(diagnostic.parties()).containsExactly("depot", "shop");
                });
        assertThat(messages(
                        files.with("types.xsd", "<!DOCTYPE schema><schema/>").read(folder), "unresolved-import"))
                .singleElement()
                .asString()
                .contains("DOCTYPE");
        assertThat(unchecked(files.with("types.xsd", "<schema>").read(folder)))
                .singleElement()
                .asString()
                .contains("not well-formed");
    }
}
