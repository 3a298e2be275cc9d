package org.choreogate.bpel.files;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.choreogate.bpel.xml.Namespaces;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;

/** Finds what an import means among the files at hand. It may be used from any thread. */
public final class Resolver {
    private static final String MDS = "oramds:";

    /** How far below the folder of a lone process its definitions are sought. */
    private static final int NEIGHBOURHOOD = 2;

    private final FileSet files;
    private final Documents documents;
    private final List<Path> mds;
    private final Lazy<Catalogs> catalogs;
    private final Lazy<List<Document>> library = new Lazy<>(this::readLibrary);
    private final Lazy<Map<Name, Nearest<Document>>> index = new Lazy<>(this::buildIndex);
    private final Map<Document, List<Import>> imports = new ConcurrentHashMap<>();

    /** What an import asks for. */
    public enum Kind {
        WSDL,
        SCHEMA
    }

    /** An empty file name or a missing namespace stands for any. */
    private record Name(Kind kind, Optional<String> namespace, String fileName) {}

    /**
     * @param catalogs those to use besides the given files named like {@code catalog.xml}
     * @param mds the folders that {@code oramds:/} stands for
     */
    public Resolver(FileSet files, Documents documents, List<SourceFile> catalogs, List<Path> mds) {
        this.files = files;
        this.documents = documents;
        this.mds = mds;
        this.catalogs = new Lazy<>(() -> {
            List<SourceFile> all = new ArrayList<>(catalogs);
            files.files().stream()
                    .filter(file -> file.fileName().contains("catalog")
                            && file.extension().equals("xml"))
                    .forEach(all::add);
            return new Catalogs(files, documents, all);
        });
    }

    /** The imports and includes of a process, WSDL document or schema file, those of inline schemas too. */
    public List<Import> imports(Document document) {
        List<Import> known = imports.get(document);
        if (known == null) {
            List<Import> found = new ArrayList<>();
            addImports(document, document.root(), found);
            known = List.copyOf(found);
            imports.put(document, known);
        }
        return known;
    }

    /** The document that an import in {@code from} leads to. An include passes its own schema's namespace. */
    public Optional<Document> resolve(Document from, Kind kind, Optional<String> namespace, Optional<String> location) {
        return locate(from.file(), kind, namespace, location).flatMap(documents::tryRead);
    }

    /** The file at a location, such as a stylesheet's: by path, by catalog or in the MDS folder. */
    public Optional<SourceFile> file(SourceFile from, String location) {
        String path = Locations.withForwardSlashes(location);
        return files.relative(from, path)
                .or(() -> catalogs.get().find(from, location.strip()))
                .or(() -> mds.stream()
                        .filter(folder -> path.startsWith(MDS))
                        .flatMap(folder -> inMds(folder, Locations.decode(path.substring(MDS.length()))).stream())
                        .findFirst());
    }

    /** Every WSDL document and schema file that was given, or lies beside a lone process or in the MDS folder. */
    public List<Document> library() {
        return library.get();
    }

    private Optional<SourceFile> inMds(Path folder, String path) {
        return Locations.normalize(path).flatMap(inside -> files.below(folder, inside)
                .or(() -> files.below(folder, inside.replaceFirst("^apps/", ""))));
    }

    private void addImports(Document document, XmlElement parent, List<Import> found) {
        for (XmlElement child : parent.children()) {
            boolean inSchema = child.namespace().equals(Namespaces.XSD);
            Optional<String> namespace = child.attribute("namespace").map(String::strip);
            switch (child.localName()) {
                case "types", "schema" -> addImports(document, child, found);
                case "import" -> {
                    boolean schema = inSchema
                            || child.token("location").endsWith(".xsd")
                            || child.token("importType").equals(Namespaces.XSD);
                    String type = child.attribute("importType")
                            .orElse(Namespaces.WSDL)
                            .strip();
                    if (schema
                            || type.equals(Namespaces.WSDL)
                            || child.token("location").endsWith(".wsdl")) {
                        found.add(follow(document, child, schema ? Kind.SCHEMA : Kind.WSDL, namespace));
                    }
                }
                case "include", "redefine" -> {
                    if (inSchema) {
                        found.add(follow(document, child, Kind.SCHEMA, Optional.of(parent.token("targetNamespace"))));
                    }
                }
                default -> {}
            }
        }
    }

    private Import follow(Document from, XmlElement element, Kind kind, Optional<String> namespace) {
        Optional<String> location = element.attribute("location")
                .or(() -> element.attribute("schemaLocation"))
                .filter(value -> !value.isBlank());
        Optional<SourceFile> file = location.isEmpty() && kind == Kind.SCHEMA && hasInline(from, namespace)
                ? Optional.of(from.file())
                : locate(from.file(), kind, namespace, location);
        try {
            Optional<Document> document = file.isPresent() ? Optional.of(documents.read(file.get())) : Optional.empty();
            return new Import(element, namespace, location, document, Optional.empty());
        } catch (ReadException e) {
            return new Import(element, namespace, location, Optional.empty(), Optional.of(e));
        }
    }

    private static boolean hasInline(Document wsdl, Optional<String> namespace) {
        return wsdl.root().children("types").stream()
                .flatMap(types -> types.children().stream())
                .anyMatch(schema -> schema.token("targetNamespace").equals(namespace.orElse("")));
    }

    private Optional<SourceFile> locate(
            SourceFile from, Kind kind, Optional<String> namespace, Optional<String> location) {
        Optional<SourceFile> direct = location.flatMap(written -> file(from, written))
                .or(() -> namespace.flatMap(name -> catalogs.get().find(from, name)));
        if (direct.isPresent()) {
            return direct;
        }
        String path = Locations.decode(Locations.withForwardSlashes(location.orElse("")));
        String fileName = SourceFile.fileName(path);
        Optional<Document> found = fileName.isEmpty() ? Optional.empty() : nearest(from, kind, namespace, fileName);
        // Another file of the same namespace cannot replace one that is missing from its relative path.
        if (found.isEmpty() && namespace.isPresent() && (path.isEmpty() || Locations.isAbsolute(path))) {
            found = nearest(from, kind, namespace, "");
        }
        return found.map(Document::file);
    }

    private Optional<Document> nearest(SourceFile from, Kind kind, Optional<String> namespace, String fileName) {
        return Optional.ofNullable(index.get().get(new Name(kind, namespace, fileName)))
                .flatMap(candidates -> candidates.to(from));
    }

    private List<Document> readLibrary() {
        Set<SourceFile> candidates = new LinkedHashSet<>(files.files());
        files.named().stream()
                .flatMap(file -> file.path().stream())
                .map(path -> path.resolveSibling(""))
                .distinct()
                .forEach(folder -> candidates.addAll(files.library(folder, NEIGHBOURHOOD)));
        mds.forEach(folder -> candidates.addAll(files.library(folder, Integer.MAX_VALUE)));
        return candidates.stream()
                .filter(file ->
                        file.extension().equals("wsdl") || file.extension().equals("xsd"))
                .flatMap(file -> documents.tryRead(file).stream())
                .toList();
    }

    private Map<Name, Nearest<Document>> buildIndex() {
        Map<Name, Nearest<Document>> names = new HashMap<>();
        for (Document document : library.get()) {
            Kind kind = document.root().is(Namespaces.XSD, "schema") ? Kind.SCHEMA : Kind.WSDL;
            Optional<String> namespace = Optional.of(document.targetNamespace());
            String fileName = document.file().fileName();
            for (Name name : List.of(
                    new Name(kind, namespace, fileName),
                    new Name(kind, namespace, ""),
                    new Name(kind, Optional.empty(), fileName))) {
                names.computeIfAbsent(name, key -> new Nearest<>()).put(document.file(), document);
            }
        }
        return names;
    }
}
