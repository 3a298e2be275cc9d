package org.choreogate.bpel.engines;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Documents;
import org.choreogate.bpel.files.FileSet;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.bpel.model.ValueTypes;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Uses;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;

/** All that has been read so far, as the readers of descriptors need it. */
public final class Estate {
    final List<SourceFile> files;
    final Documents documents;
    final Resolver resolver;
    final WsdlLibrary library;
    final Function<Definitions, ValueTypes> valueTypes;
    final Uses uses = new Uses();

    private final List<Party> parties = new ArrayList<>();
    private final Map<SourceFile, Party> byFile = new HashMap<>();
    private final Map<String, Diagnostic> diagnostics = new LinkedHashMap<>();
    private final Set<ReadException> problems = new LinkedHashSet<>();

    /** An element of a descriptor that is about one process. */
    record Entry(Document descriptor, XmlElement element) {}

    public Estate(
            List<SourceFile> files,
            Documents documents,
            Resolver resolver,
            WsdlLibrary library,
            Function<Definitions, ValueTypes> valueTypes) {
        this.files = files;
        this.documents = documents;
        this.resolver = resolver;
        this.library = library;
        this.valueTypes = valueTypes;
    }

    public void add(Party party) {
        parties.add(party);
        byFile.put(party.document().file(), party);
    }

    public List<Party> parties() {
        return List.copyOf(parties);
    }

    public Uses uses() {
        return uses;
    }

    /** The files that had to be read and could not be. */
    public List<ReadException> problems() {
        return List.copyOf(problems);
    }

    public void report(ReadException problem) {
        problems.add(problem);
    }

    /** What the descriptors give cause to say, such as names that fit nothing; each once. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics.values());
    }

    /** Whether a file that may hold a process could not be read. */
    public boolean lacksProcesses() {
        return problems.stream()
                .anyMatch(problem -> FileSet.mayHoldProcess(problem.position().file()));
    }

    /** A process that could not be read is reported already, and may be the one that is meant. */
    void missingProcess(String name, XmlElement where) {
        if (!lacksProcesses()) {
            mismatch("the process " + name + ", which is not among the given files", name, List.of(), where);
        }
    }

    /** The partner link that a descriptor names, or nothing and a warning. */
    Optional<End> end(Party party, String link, XmlElement where) {
        Optional<End> end = End.of(party, link);
        if (end.isEmpty()) {
            String hint = Spelling.hint(link, party.links().keySet());
            mismatch(
                    "the partner link " + link + ", which " + party.name() + " does not have" + hint,
                    party.name() + "/" + link,
                    List.of(party.name()),
                    where);
        }
        return end;
    }

    void add(Diagnostic diagnostic) {
        diagnostics.putIfAbsent(diagnostic.rule() + " " + diagnostic.subject(), diagnostic);
    }

    private void mismatch(String what, String subject, List<String> concerned, XmlElement where) {
        add(new Diagnostic(
                "descriptor-mismatch", "The descriptor names " + what + ".", where.position(), subject, concerned));
    }

    /** The document, or nothing and a problem. */
    public Optional<Document> read(SourceFile file) {
        try {
            return Optional.of(documents.read(file));
        } catch (ReadException e) {
            report(e);
            return Optional.empty();
        }
    }

    /** The documents with this root element, among the files with one of these names or extensions. */
    public List<Document> descriptors(String root, String... names) {
        List<String> wanted = List.of(names);
        for (String name : wanted) {
            if (!FileSet.isOfInterest("." + name)) {
                throw new IllegalArgumentException("FileSet does not gather " + name + " files");
            }
        }
        List<Document> found = new ArrayList<>();
        for (SourceFile file : files) {
            if (wanted.contains(file.fileName()) || wanted.contains(file.extension())) {
                read(file)
                        .filter(document -> document.root().localName().equals(root))
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    /** The files that the {@code src} attributes of these elements point to. */
    Stream<SourceFile> sources(List<Document> descriptors, String element) {
        return descriptors.stream().flatMap(descriptor -> descriptor.root().find(element).stream()
                .flatMap(found -> resolver.file(descriptor.file(), found.token("src")).stream()));
    }

    /** The process in the file that a descriptor points to. */
    Optional<Party> partyAt(Document descriptor, String location) {
        return resolver.file(descriptor.file(), location).map(byFile::get);
    }

    /**
     * For each process that the descriptors name, the nearest entry that does.
     *
     * @param entries the elements of a descriptor that are about one process each
     */
    Map<Party, Entry> entries(
            List<Document> descriptors,
            Function<XmlElement, List<XmlElement>> entries,
            Function<XmlElement, Optional<QName>> processName) {
        Map<QName, Nearest<Entry>> byName = new LinkedHashMap<>();
        for (Document descriptor : descriptors) {
            for (XmlElement element : entries.apply(descriptor.root())) {
                processName.apply(element).ifPresent(name -> byName.computeIfAbsent(name, key -> new Nearest<>())
                        .put(descriptor.file(), new Entry(descriptor, element)));
            }
        }
        Map<Party, Entry> found = new LinkedHashMap<>();
        for (Party party : byName.isEmpty() ? List.<Party>of() : parties) {
            Optional.ofNullable(byName.get(party.process().name()))
                    .flatMap(candidates -> candidates.to(party.document().file()))
                    .ifPresent(entry -> found.put(party, entry));
        }
        found.keySet().forEach(party -> byName.remove(party.process().name()));
        byName.forEach((name, unused) ->
                missingProcess(name.toString(), unused.all().get(0).element()));
        return found;
    }
}
