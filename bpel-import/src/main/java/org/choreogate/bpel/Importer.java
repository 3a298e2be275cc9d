package org.choreogate.bpel;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.choreogate.bpel.engines.Engine;
import org.choreogate.bpel.engines.Estate;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.engines.SideFiles;
import org.choreogate.bpel.engines.Topologies;
import org.choreogate.bpel.files.Documents;
import org.choreogate.bpel.files.FileSet;
import org.choreogate.bpel.files.Originals;
import org.choreogate.bpel.files.Resolver;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Lowering;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Wire;
import org.choreogate.bpel.rules.process.StaticRules;
import org.choreogate.bpel.rules.wire.InterfaceRules;
import org.choreogate.bpel.schema.SchemaValueTypes;
import org.choreogate.bpel.settings.Settings;
import org.choreogate.bpel.settings.SettingsException;
import org.choreogate.bpel.source.ProcessSource;
import org.choreogate.bpel.source.SourceReader;
import org.choreogate.bpel.wiring.Footprint;
import org.choreogate.bpel.wiring.Overrides;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.wiring.Wiring;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.xml.ReadException;

/** Reads folders, archives and process files as one deployment. */
public final class Importer {
    private static final List<String> CHARTS = List.of("puml", "plantuml", "msc");

    private final Collection<?> paths;
    private final FileSet files;
    private final Settings settings;
    private final Documents documents = new Documents();
    private final Resolver resolver;
    private final WsdlLibrary library;
    private final Estate estate;

    /** Whether the files are archives that are deployed apart, of which one may hold adaptations and no process. */
    private final boolean isApart;

    private Importer(Collection<?> paths, FileSet files, boolean isApart) throws SettingsException {
        this.paths = paths;
        this.files = files;
        this.isApart = isApart;
        settings = Settings.read(files);
        resolver = new Resolver(files, documents, settings.catalogs(), settings.mds());
        library = new WsdlLibrary(resolver);
        estate = new Estate(files.files(), documents, resolver, library, SchemaValueTypes::new);
        files.problems().forEach(estate::report);
    }

    /**
     * A file that cannot be read does not stop the others; it is listed as unchecked.
     *
     * @throws UnusableInputException if a path is missing, the settings are wrong, or no process at all can be read
     */
    public static Deployment read(List<Path> paths) throws UnusableInputException {
        requireAll(paths);
        StaticRules.prepare();
        return new Importer(paths, new FileSet(paths), false).deployment();
    }

    private static void requireAll(List<Path> paths) throws UnusableInputException {
        for (Path path : paths) {
            if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
                String why = Files.exists(path) ? "is neither a regular file nor a folder" : "no such file or folder";
                throw new UnusableInputException(path + ": " + why);
            }
        }
    }

    /** Reads archives that are deployed apart. Positions name each by its key in the map, wherever it lies. */
    public static Deployment read(Map<String, Path> archives) throws UnusableInputException {
        return new Importer(archives.keySet(), new FileSet(archives), true).deployment();
    }

    /** Where an archive can be wired to others. Its settings may name processes that it lacks. */
    public static Footprint footprint(String name, Path archive) throws UnusableInputException {
        Importer importer = new Importer(List.of(name), new FileSet(Map.of(name, archive)), true);
        Routes routes = new Routes();
        importer.readProcesses(routes);
        Footprint footprint = Footprint.of(
                importer.estate.parties(),
                routes,
                importer.estate.uses(),
                importer.settings.wiring(),
                !importer.propertyFiles().isEmpty()
                        || !texts(importer.files, CHARTS, importer.estate::report)
                                .isEmpty()
                        || !importer.settings.hosts().isEmpty());
        if (!SideFiles.adaptations(importer.estate).isEmpty()) {
            footprint.provides().add(Footprint.ADAPTATIONS);
        }
        return footprint;
    }

    /** Fills the estate and the routes. */
    private List<ProcessSource> readProcesses(Routes routes) throws UnusableInputException {
        SourceReader reader = new SourceReader(resolver, library, estate.descriptors("subProcess", "sbpel"));
        List<ProcessSource> sources = new ProcessFiles(files, documents, estate).read(reader);
        StandIns.withoutReplaced(lower(sources)).forEach(estate::add);
        for (Engine engine : Engine.all()) {
            engine.describe(estate, routes);
        }
        if (estate.parties().isEmpty()
                && !(isApart && !SideFiles.adaptations(estate).isEmpty())) {
            throw nothingToCheck();
        }
        return sources;
    }

    private Deployment deployment() throws UnusableInputException {
        Routes routes = new Routes();
        List<ProcessSource> sources = readProcesses(routes);
        List<Party> parties = estate.parties();
        Wiring wiring = new Wiring(
                parties, routes, Overrides.resolve(settings.wiring(), parties, estate.lacksProcesses()), estate.uses());
        List<Wire> wires = wiring.wires();

        List<Diagnostic> diagnostics = new ArrayList<>(UnresolvedImports.of(parties, estate::report));
        diagnostics.addAll(estate.diagnostics());
        diagnostics.addAll(wiring.diagnostics());
        parties.forEach(party -> diagnostics.addAll(party.diagnostics()));
        Cores.map(sources, StaticRules::check).stream()
                .flatMap(List::stream)
                .distinct()
                .forEach(diagnostics::add);
        InterfaceRules interfaces = new InterfaceRules(parties, wires, library);
        diagnostics.addAll(interfaces.diagnostics());

        Origins origins = new Origins(estate, settings);
        List<Deployment.TextFile> propertyFiles = propertyFiles();
        List<Deployment.TextFile> chartFiles = texts(files, CHARTS, estate::report);
        List<Deployment.Unchecked> unchecked = new ArrayList<>();
        for (ReadException problem : estate.problems()) {
            unchecked.add(new Deployment.Unchecked(
                    "The file " + problem.reason().replaceFirst("\\.?$", "."), problem.position()));
        }
        parties.forEach(party -> unchecked.addAll(party.unchecked()));
        unchecked.addAll(interfaces.unchecked());
        return new Deployment(
                parties.stream().map(Party::process).toList(),
                wires,
                diagnostics,
                unchecked,
                propertyFiles,
                chartFiles,
                settings.hosts(),
                origins);
    }

    private List<Party> lower(List<ProcessSource> sources) {
        Topologies topologies = new Topologies(estate, sources);
        Set<SourceFile> addressed = Engine.all().stream()
                .flatMap(engine -> engine.routedByAddress(estate))
                .collect(Collectors.toSet());
        return Cores.map(
                sources,
                source -> Lowering.lower(
                        source,
                        topologies.roleOf(source),
                        addressed.contains(source.document().file()),
                        new SchemaValueTypes(source.definitions())));
    }

    /** Each distinct text once. */
    private List<Deployment.TextFile> propertyFiles() {
        Map<String, Deployment.TextFile> byText = new LinkedHashMap<>();
        texts(files, List.of("lts"), estate::report).forEach(file -> byText.putIfAbsent(file.text(), file));
        return List.copyOf(byText.values());
    }

    /** The charts in folders, archives and single files, whether or not processes lie beside them. */
    public static List<Deployment.TextFile> chartFiles(List<Path> paths) throws UnusableInputException {
        requireAll(paths);
        FileSet files = new FileSet(paths);
        List<ReadException> problems = new ArrayList<>(files.problems());
        List<Deployment.TextFile> texts = texts(files, CHARTS, problems::add);
        if (!problems.isEmpty()) {
            throw new UnusableInputException(problems.get(0));
        }
        return texts;
    }

    public static boolean hasOnlyCharts(List<Path> paths) throws UnusableInputException {
        requireAll(paths);
        List<SourceFile> files = new FileSet(paths).files();
        return !files.isEmpty() && files.stream().map(SourceFile::extension).allMatch(CHARTS::contains);
    }

    /** The files with these extensions, without the copies that builds make. */
    private static List<Deployment.TextFile> texts(
            FileSet files, List<String> extensions, Consumer<ReadException> problems) {
        List<Deployment.TextFile> texts = new ArrayList<>();
        for (String extension : extensions) {
            for (SourceFile file : Originals.byFileName(files.withExtension(extension))) {
                try {
                    texts.add(new Deployment.TextFile(file.name(), file.text()));
                } catch (ReadException e) {
                    problems.accept(e);
                }
            }
        }
        return texts;
    }

    private UnusableInputException nothingToCheck() {
        String given = paths.stream().map(Object::toString).collect(Collectors.joining(", "));
        return estate.problems().stream()
                .findFirst()
                .map(UnusableInputException::new)
                .orElseGet(() -> new UnusableInputException(given + ": holds no BPEL process (*.bpel)"));
    }
}
