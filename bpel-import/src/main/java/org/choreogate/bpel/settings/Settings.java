package org.choreogate.bpel.settings;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.choreogate.bpel.files.FileSet;
import org.choreogate.bpel.files.Originals;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.model.Host;
import org.choreogate.bpel.model.Position;

/** The settings of all {@code choreogate.yaml} files among the given ones. Paths in each are relative to it. */
public record Settings(
        List<Rewiring> wiring,
        List<SourceFile> catalogs,
        List<Path> mds,
        List<Host> hosts,
        MonitorSettings monitor,
        PolicySettings policy) {
    private static final List<String> KEYS =
            List.of("wiring", "catalogs", "mds", "hosts", "monitor", "organizations", "severities", "waivers");

    /** @param targets each a process or {@code process/partnerLink}; none leaves the link open */
    public record Rewiring(
            String process, String partnerLink, List<String> targets, SourceFile file, Position position) {}

    private static boolean isSettings(SourceFile file) {
        return file.fileName().equals("choreogate.yaml") || file.fileName().equals("choreogate.yml");
    }

    public static Settings read(FileSet files) throws SettingsException {
        List<Rewiring> wiring = new ArrayList<>();
        List<SourceFile> catalogs = new ArrayList<>();
        List<Path> mds = new ArrayList<>();
        MonitorSettings monitor = MonitorSettings.NONE;
        PolicySettings policy = PolicySettings.NONE;
        List<Host> hosts = new ArrayList<>();
        for (SourceFile file : Originals.byFileName(
                files.files().stream().filter(Settings::isSettings).toList())) {
            for (Setting setting : Setting.read(file)) {
                switch (setting.key()) {
                    case "wiring" -> addWiring(file, setting, wiring);
                    case "catalogs" -> addCatalogs(files, file, setting, catalogs);
                    case "mds" -> addFolders(file, setting, mds);
                    case "hosts" -> Hosts.add(setting, hosts);
                    case "monitor" -> monitor = monitor.plus(setting);
                    case "organizations" -> policy = policy.withOrganizations(setting);
                    case "severities" -> policy = policy.withSeverities(setting);
                    case "waivers" -> policy = policy.withWaivers(setting);
                    default -> throw SettingsException.unknown("key", setting.key(), KEYS, setting.position());
                }
            }
        }
        return new Settings(
                List.copyOf(wiring), List.copyOf(catalogs), List.copyOf(mds), List.copyOf(hosts), monitor, policy);
    }

    private static void addWiring(SourceFile file, Setting setting, List<Rewiring> wiring) throws SettingsException {
        for (Setting process : setting.entries()) {
            for (Setting link : process.entries()) {
                List<String> targets = link.texts().equals(List.of("open")) ? List.of() : link.texts();
                wiring.add(new Rewiring(process.key(), link.key(), targets, file, link.position()));
            }
        }
    }

    private static void addCatalogs(FileSet files, SourceFile file, Setting setting, List<SourceFile> catalogs)
            throws SettingsException {
        for (String path : setting.texts()) {
            catalogs.add(files.relative(file, path)
                    .or(() -> file.path().flatMap(own -> files.below(own.resolveSibling(""), path)))
                    .orElseThrow(() -> new SettingsException("there is no catalog " + path, setting.position())));
        }
    }

    /** In an archive the setting has no effect: all of the archive is searched anyway, and nothing outside may be. */
    private static void addFolders(SourceFile file, Setting setting, List<Path> folders) throws SettingsException {
        for (String path : file.path().isPresent() ? setting.texts() : List.<String>of()) {
            try {
                Path folder = file.path().orElseThrow().resolveSibling(path.replace('\\', '/'));
                if (!Files.isDirectory(folder)) {
                    throw new SettingsException("there is no folder " + path, setting.position());
                }
                folders.add(folder);
            } catch (InvalidPathException e) {
                throw new SettingsException("\"" + path + "\" is not a path", setting.position());
            }
        }
    }
}
