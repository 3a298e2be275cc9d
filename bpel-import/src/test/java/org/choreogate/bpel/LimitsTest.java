package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.shop;
import static org.choreogate.bpel.Fixture.trade;
import static org.choreogate.bpel.Fixture.wsdl;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.xml.XmlReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    private static final byte[] MEGABYTE = " ".repeat(1 << 20).getBytes(StandardCharsets.US_ASCII);

    @TempDir
    Path folder;

    /** Prints why each path is unusable. */
    public static void main(String[] paths) {
        for (String path : paths) {
            try {
                System.out.println(Importer.read(List.of(Path.of(path))).processes());
            } catch (UnusableInputException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private byte[] zip(int entries, String extension, int megabytes) throws IOException {
        Path path = folder.resolve("scratch");
        try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(path));
                ZipOutputStream zip = new ZipOutputStream(file)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (int entry = 0; entry < entries; entry++) {
                zip.putNextEntry(new ZipEntry(entry + extension));
                for (int written = 0; written < megabytes; written++) {
                    zip.write(MEGABYTE);
                }
            }
        }
        return Files.readAllBytes(path);
    }

    private static String prefixes(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> " xmlns:p" + index + "='urn:a'")
                .collect(Collectors.joining());
    }

    private List<String> readInAnotherJvm(Collection<String> paths, String... options) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), LimitsTest.class.getName()));
        command.addAll(paths);
        Process child = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        return new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
    }

    @Test
    void theLowerLimitsOfLaterJdksRefuseNothing() throws IOException {
        String escapes = "<empty><documentation>" + "&lt;".repeat(100_001) + "</documentation></empty>";
        Fixture files = new Fixture()
                .with("deep.bpel", process("deep", "", "<scope>".repeat(150) + "<empty/>" + "</scope>".repeat(150)))
                .with("escapes.bpel", process("escapes", "", escapes))
                .with("prefixes.bpel", process("prefixes", "", "<empty" + prefixes(4_000) + "/>"))
                .with("wide.bpel", process("wide", "", "<empty" + prefixes(300).replace("xmlns:", "t:") + "/>"));
        files.writeTo(folder);

        assertThat(readInAnotherJvm(
                        files.files().keySet(),
                        "-Djdk.xml.maxElementDepth=100",
                        "-Djdk.xml.elementAttributeLimit=200",
                        "-Djdk.xml.maxGeneralEntitySizeLimit=100000",
                        "-Djdk.xml.totalEntitySizeLimit=100000"))
                .containsExactly("[deep]", "[escapes]", "[prefixes]", "[wide]");
    }

    @Test
    void aProcessWithThousandsOfPrefixesIsReadAndWired() throws Exception {
        String crowded = shop("shop")
                .replace("<process ", "<process" + prefixes(4_990) + " xmlns:last='urn:trade' ")
                .replace("'t:", "'last:");

        Deployment deployment = trade().with("shop.bpel", crowded).read(folder);

        assertThat(deployment.unchecked()).isEmpty();
        assertThat(deployment.diagnostics()).isEmpty();
        assertThat(Fixture.wires(deployment))
                .containsExactly("depot/buyer > shop/supplier", "shop/supplier > depot/buyer");
    }

    @Test
    void inputPastALimitIsRefusedInASmallHeap() throws Exception {
        byte[] nested = trade().zipped();
        for (int level = 0; level < 5; level++) {
            nested = new Fixture().with("inner.zip", nested).zipped();
        }
        Fixture files = new Fixture()
                .with("deep.bpel", process("p", "", "<scope>".repeat(100_000)))
                .with("entry.zip", zip(1, ".bpel", 300))
                .with(
                        "expanding.zip",
                        new Fixture().with("inner.jar", zip(1, ".bin", 513)).zipped())
                .with("image.bpel", new byte[] {(byte) 0x89, 80, 78, 71})
                .with("large.bpel", new byte[SourceFile.MAXIMUM_BYTES + 1])
                .with("many.zip", zip(200_001, ".txt", 0))
                .with("nested.zip", nested)
                .with(
                        "outside.zip",
                        new Fixture().with("../shop.bpel", shop("shop")).zipped())
                .with("prefixes.bpel", "<a" + prefixes(5_001) + "/>")
                .with("tag.bpel", "<!-- <a -->\n<a b='>'" + prefixes(400_000) + "/>")
                .with("wide.bpel", process("p", "", "<a b=''/>".repeat(1_500_000)))
                .with("xml.zip", zip(30, ".xsd", 15));
        files.writeTo(folder);

        assertThat(readInAnotherJvm(files.files().keySet(), "-Xmx256m"))
                .containsExactly(
                        "deep.bpel:9: is past the limit of 250 levels of nested elements",
                        "entry.zip!/0.bpel:1: is past the limit of 16 MB for one file",
                        "expanding.zip:1: is past the limit of 512 MB when expanded",
                        "image.bpel:1: is not well-formed XML: it does not begin with a tag",
                        "large.bpel:1: is past the limit of 16 MB for one file",
                        "many.zip:1: is past the limit of 200000 entries in one archive",
                        "nested.zip:1: is past the limit of 5 archives inside each other",
                        "outside.zip:1: has an entry that points outside it: ../shop.bpel",
                        "prefixes.bpel:1: is past the limit of 5000 namespace declarations around one element",
                        "tag.bpel:2: is past the limit of 250000 characters in one tag",
                        "wide.bpel:9: is past the limit of 500000 elements and attributes",
                        "xml.zip:1: is past the limit of 96 MB of XML in one archive");
    }

    @Test
    void processesJustInsideTheLimitOfDepthAreReadOnEveryThread() throws Exception {
        int depth = XmlReader.MAXIMUM_DEPTH - 3;
        String condition = "<condition>" + "not(".repeat(95) + "$n" + ")".repeat(95) + "</condition>";
        Fixture files = wsdl();
        for (int index = 0; index < 16; index++) {
            files.with(
                    index + ".bpel",
                    process(
                            "p" + index,
                            "",
                            "<scope>".repeat(depth) + "<while>" + condition + "<empty/></while>"
                                    + "</scope>".repeat(depth)));
        }

        assertThat(files.read(folder).processes()).hasSize(16).allSatisfy(process -> assertThat(Sketch.of(process))
                .contains("not(n)"));
    }
}
