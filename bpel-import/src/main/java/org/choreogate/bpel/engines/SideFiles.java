package org.choreogate.bpel.engines;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Originals;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;

/** Finds Choreogate's own XML files among a deployment's, by their root elements. */
public final class SideFiles {
    private SideFiles() {}

    static List<Document> contracts(Estate estate) {
        List<Document> contracts = new ArrayList<>();
        for (Document document : withRoot("contracts", estate)) {
            if (isMeant(document)) {
                contracts.add(document);
            }
        }
        return contracts;
    }

    static boolean hasUnreadableAdaptations(Estate estate) {
        return estate.files.stream()
                .anyMatch(file -> file.extension().equals("xml")
                        && mayHold("adaptations", file)
                        && estate.documents.tryRead(file).isEmpty());
    }

    /** The files whose root is {@code adaptations}, in any namespace, so that a wrong one gets an error. */
    public static List<Document> adaptations(Estate estate) {
        return withRoot("adaptations", estate);
    }

    private static List<Document> withRoot(String root, Estate estate) {
        List<SourceFile> candidates = new ArrayList<>();
        for (SourceFile file : estate.files) {
            if (file.extension().equals("xml") && mayHold(root, file)) {
                candidates.add(file);
            }
        }
        List<Document> found = new ArrayList<>();
        for (SourceFile file : Originals.byFileName(candidates)) {
            Document document = estate.read(file).orElse(null);
            if (document != null && (document.root().localName().equals(root) || isMisspelt(root, document))) {
                found.add(document);
            }
        }
        return found;
    }

    private static boolean isMisspelt(String root, Document document) {
        return document.root().namespace().startsWith("urn:choreogate:" + root);
    }

    /** Spares a check the parsing of every other XML file. Dropping zero bytes finds the name in UTF-16 too. */
    private static boolean mayHold(String root, SourceFile file) {
        boolean isNamedSo = file.fileName().equals(root + ".xml");
        try {
            String text = new String(file.bytes(), StandardCharsets.ISO_8859_1).replace("\0", "");
            return isNamedSo || text.contains("urn:choreogate:" + root) || text.contains("<" + root);
        } catch (ReadException e) {
            return isNamedSo;
        }
    }

    /** A file that only lacks the namespace is taken too, so that it gets an error and is not passed over. */
    private static boolean isMeant(Document document) {
        XmlElement root = document.root();
        return root.namespace().startsWith("urn:choreogate:")
                || !root.find("requires").isEmpty()
                || !root.find("ensures").isEmpty()
                || !root.find("invariant").isEmpty();
    }
}
