package org.choreogate.integration.builder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Processes that are deployed together. A scope at the top of a process gives the process its handlers. Two parties
 * share one WSDL file and one partner link type, and each names its partner link after the other.
 */
public final class Composition {
    /** A fault that an open provider declares. */
    public record Declared(String caller, String provider, String operation, String fault) {}

    private final Map<String, Act> processes = new LinkedHashMap<>();
    private final List<Declared> declared = new ArrayList<>();
    private final Map<String, String> extraFiles = new LinkedHashMap<>();

    /** Adds a process, or replaces the one with this name. */
    public Composition process(String name, Act... steps) {
        processes.put(name, steps.length == 1 ? steps[0] : Acts.sequence(steps));
        return this;
    }

    public Composition declare(String caller, String provider, String operation, String fault) {
        declared.add(new Declared(caller, provider, operation, fault));
        return this;
    }

    public Composition file(String name, String text) {
        extraFiles.put(name, text);
        return this;
    }

    public Composition copy() {
        Composition copy = new Composition();
        copy.processes.putAll(processes);
        copy.declared.addAll(declared);
        copy.extraFiles.putAll(extraFiles);
        return copy;
    }

    public Map<String, Act> processes() {
        return Collections.unmodifiableMap(processes);
    }

    public Contracts contracts() {
        return new Contracts(processes, declared);
    }

    /** Writes NAME.bpel for each process, the WSDL files and deploy.xml, and returns the folder. */
    public Path writeTo(Path folder) throws IOException {
        Contracts contracts = contracts();
        Map<String, String> files = new LinkedHashMap<>(WsdlWriter.files(contracts));
        processes.forEach((name, body) -> files.put(name + ".bpel", ProcessWriter.write(name, body, contracts)));
        files.put("deploy.xml", descriptor(contracts));
        files.putAll(extraFiles);
        Files.createDirectories(folder);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }

    private String descriptor(Contracts contracts) {
        StringBuilder text = new StringBuilder(
                "<deploy xmlns='http://www.apache.org/ode/schemas/dd/2007/03' xmlns:own='urn:built:processes'>\n");
        for (String process : processes.keySet()) {
            text.append("<process name='own:").append(process).append("'>\n");
            for (String partner : contracts.partners(process)) {
                text.append(endpoint("provide", partner, partner, process, contracts));
            }
            for (String partner : contracts.partners(process)) {
                text.append(endpoint("invoke", partner, process, partner, contracts));
            }
            text.append("</process>\n");
        }
        return text + "</deploy>\n";
    }

    private static String endpoint(String element, String link, String caller, String provider, Contracts contracts) {
        return contracts.operations(caller, provider).isEmpty()
                ? ""
                : "<%s partnerLink='%s'><service xmlns:s='urn:built:%s' name='s:%s' port='soap'/></%1$s>\n"
                        .formatted(element, link, Contracts.pair(caller, provider), provider);
    }
}
