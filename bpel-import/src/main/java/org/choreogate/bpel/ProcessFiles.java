package org.choreogate.bpel;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.choreogate.bpel.engines.Estate;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Documents;
import org.choreogate.bpel.files.FileSet;
import org.choreogate.bpel.files.Originals;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.source.Dialect;
import org.choreogate.bpel.source.ProcessSource;
import org.choreogate.bpel.source.SourceReader;
import org.choreogate.bpel.xml.ReadException;

/** Picks the processes among the given files: each {@code *.bpel}, and any process that is named on its own. */
record ProcessFiles(FileSet files, Documents documents, Estate estate) {
    List<ProcessSource> read(SourceReader reader) {
        Set<SourceFile> candidates = new LinkedHashSet<>(files.withExtension("bpel"));
        List<SourceFile> others = new ArrayList<>(files.named());
        others.removeAll(candidates);
        for (SourceFile file : others) {
            boolean isProcess = documents
                    .tryRead(file)
                    .flatMap(document -> Dialect.of(document.root()))
                    .isPresent();
            if (isProcess || !FileSet.isOfInterest(file.name())) {
                candidates.add(file);
            }
        }
        if (candidates.isEmpty()) {
            others.stream()
                    .filter(file ->
                            file.extension().equals("xml") || file.extension().equals("wsdl"))
                    .forEach(candidates::add);
        }
        Cores.map(List.copyOf(candidates), documents::tryRead);
        List<Document> processes = new ArrayList<>();
        for (SourceFile file : candidates) {
            estate.read(file).filter(this::isProcess).ifPresent(processes::add);
        }
        Map<String, List<Document>> units = new LinkedHashMap<>();
        processes.forEach(process -> units.computeIfAbsent(files.unitOf(process.file()), unit -> new ArrayList<>())
                .add(process));
        List<Document> originals = new ArrayList<>();
        for (List<Document> unit : units.values()) {
            originals.addAll(Originals.of(
                    unit,
                    process -> List.of(
                            process.root().name(),
                            process.targetNamespace(),
                            process.root().token("name"))));
        }
        return Cores.map(originals, reader::read);
    }

    private boolean isProcess(Document document) {
        boolean known = Dialect.of(document.root()).isPresent();
        if (!known) {
            String reason = "is not a BPEL process: its root element is "
                    + document.root().name();
            estate.report(new ReadException(reason, document.root().position()));
        }
        return known;
    }
}
