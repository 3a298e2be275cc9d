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
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Documents;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.ValueTypes;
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
        Map<QName, Nearest<Entry>> byName = new HashMap<>();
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
        return found;
    }
}
