package org.choreogate.bpel.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
    @Test
    void equalFilesShareOneParseAndKeepTheirOwnPositions(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("one.xsd"), "<a><b c='d' e='f'/></a>");
        Files.copy(folder.resolve("one.xsd"), folder.resolve("two.xsd"));
        List<SourceFile> files = new FileSet(List.of(folder, folder.resolve("one.xsd"))).files();
        Documents documents = new Documents();

        Document one = documents.read(files.get(0));
        Document two = documents.read(files.get(1));

        assertThat(files).hasSize(2);
        assertThat(documents.read(files.get(0))).isSameAs(one);
        assertThat(two.root().children().get(0).attributes())
                .isSameAs(one.root().children().get(0).attributes());
        assertThat(two.root().children().get(0).position().file()).endsWith("two.xsd");
    }
}
