package org.choreogate.bpel.files;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.XMLConstants;
import org.choreogate.bpel.xml.XmlElement;

/** The OASIS XML catalogs of a deployment. Each applies to all files, and the nearest one that matches decides. */
final class Catalogs {
    private final FileSet files;
    private final Map<String, Nearest<Target>> exact = new HashMap<>();
    private final Map<String, Target> prefixes = new TreeMap<>(Comparator.reverseOrder());
    private final Map<String, Target> suffixes = new TreeMap<>();

    private record Target(SourceFile catalog, String location) {}

    Catalogs(FileSet files, Documents documents, List<SourceFile> catalogs) {
        this.files = files;
        Set<SourceFile> seen = new HashSet<>(catalogs);
        Deque<SourceFile> pending = new ArrayDeque<>(catalogs);
        while (!pending.isEmpty()) {
            SourceFile file = pending.remove();
            documents.tryRead(file).ifPresent(catalog -> {
                add(file, catalog.root(), "");
                for (XmlElement next : catalog.root().find("nextCatalog")) {
                    files.relative(file, next.token("catalog"))
                            .filter(seen::add)
                            .ifPresent(pending::add);
                }
            });
        }
    }

    /** The file that a location or a namespace name is mapped to. */
    Optional<SourceFile> find(SourceFile from, String name) {
        Optional<SourceFile> found = Optional.ofNullable(exact.get(name))
                .flatMap(targets -> targets.to(from))
                .flatMap(target -> files.relative(target.catalog, target.location));
        for (Map.Entry<String, Target> rule : prefixes.entrySet()) {
            if (found.isEmpty() && name.startsWith(rule.getKey())) {
                String rest = name.substring(rule.getKey().length());
                found = files.relative(rule.getValue().catalog, rule.getValue().location + rest);
            }
        }
        for (Map.Entry<String, Target> rule : suffixes.entrySet()) {
            if (found.isEmpty() && name.endsWith(rule.getKey())) {
                found = files.relative(rule.getValue().catalog, rule.getValue().location);
            }
        }
        return found;
    }

    private void add(SourceFile catalog, XmlElement entry, String inheritedBase) {
        String written = entry.attribute(XMLConstants.XML_NS_URI, "base").orElse("");
        String base = inheritedBase + written.substring(0, written.lastIndexOf('/') + 1);
        Target target = new Target(catalog, base + entry.token("uri") + entry.token("rewritePrefix"));
        switch (entry.localName()) {
            case "system" -> addExact(entry.token("systemId"), target);
            case "public" -> addExact(entry.token("publicId"), target);
            case "uri" -> addExact(entry.token("name"), target);
            case "rewriteSystem" -> prefixes.putIfAbsent(entry.token("systemIdStartString"), target);
            case "rewriteURI" -> prefixes.putIfAbsent(entry.token("uriStartString"), target);
            case "systemSuffix" -> suffixes.putIfAbsent(entry.token("systemIdSuffix"), target);
            case "uriSuffix" -> suffixes.putIfAbsent(entry.token("uriSuffix"), target);
            // ActiveBPEL's own catalog names each file from the root of the archive, above META-INF.
            case "wsdlEntry", "schemaEntry", "otherEntry" ->
                addExact(entry.token("location"), new Target(catalog, "../" + entry.token("classpath")));
            default -> entry.children().forEach(child -> add(catalog, child, base));
        }
    }

    private void addExact(String name, Target target) {
        exact.computeIfAbsent(name, key -> new Nearest<>()).put(target.catalog, target);
    }
}
