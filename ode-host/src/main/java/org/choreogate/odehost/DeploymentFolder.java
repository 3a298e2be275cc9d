package org.choreogate.odehost;

import java.io.File;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Deploys a folder as soon as it has a {@code deploy.xml}, and only once, as ODE's own poller does. */
final class DeploymentFolder implements Runnable {
    private final Set<File> tried = new HashSet<>();
    private final File folder;
    private final Engine engine;

    DeploymentFolder(File folder, Engine engine) {
        this.folder = folder;
        this.engine = engine;
    }

    @Override
    public void run() {
        File[] units = Objects.requireNonNull(folder.listFiles(unit -> new File(unit, "deploy.xml").exists()));
        Arrays.stream(units).sorted().filter(tried::add).forEach(unit -> {
            try {
                engine.deploy(unit);
                Journal.print("deployed", unit.getName());
            } catch (RuntimeException | LinkageError e) {
                Journal.trouble(unit.getName(), e);
            }
        });
    }
}
