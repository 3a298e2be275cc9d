package org.choreogate.bpel.engines;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.settings.MonitorSettings;
import org.choreogate.bpel.settings.PolicySettings;
import org.choreogate.bpel.settings.Settings;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.WsdlLibrary;
import org.choreogate.bpel.xml.ReadException;

/** The documents behind a deployment, for what concerns its messages on the wire rather than its behaviour. */
public final class Origins {
    public static final String CONTRACTS = "urn:choreogate:contracts:1";

    private final Estate estate;
    private final Settings settings;
    private final List<Document> contracts;
    private final List<Document> adaptations;

    /** One role of a partner link: the one that the process {@code provides}, or its partner's. */
    public record Role(BpelProcess process, String link, boolean provides) {}

    public Origins(Estate estate, Settings settings) {
        this.estate = estate;
        this.settings = settings;
        contracts = SideFiles.contracts(estate);
        adaptations = SideFiles.adaptations(estate);
    }

    public List<Party> parties() {
        return estate.parties();
    }

    public MonitorSettings monitor() {
        return settings.monitor();
    }

    public PolicySettings policy() {
        return settings.policy();
    }

    public WsdlLibrary library() {
        return estate.library;
    }

    /** The SHA-256 of each file that was given or imported, by its name. One that cannot be read is left out. */
    public SortedMap<String, String> digests() {
        SortedMap<String, String> digests = new TreeMap<>();
        for (Party party : parties()) {
            List<Document> documents = new ArrayList<>(List.of(party.document()));
            party.definitions().wsdls().forEach(wsdl -> documents.add(wsdl.document()));
            party.definitions().schemas().forEach(schema -> documents.add(schema.document()));
            documents.forEach(document -> digests.putIfAbsent(document.file().name(), document.digest()));
        }
        for (SourceFile file : estate.files) {
            if (!digests.containsKey(file.name())) {
                file.digest().ifPresent(digest -> digests.put(file.name(), digest));
            }
        }
        return digests;
    }

    /** The files whose root is {@code contracts}. */
    public List<Document> contracts() {
        return List.copyOf(contracts);
    }

    public List<Document> adaptations() {
        return List.copyOf(adaptations);
    }

    /** Whether a file that looks like one of adaptations is among those that could not be read. */
    public boolean hasUnreadableAdaptations() {
        return SideFiles.hasUnreadableAdaptations(estate);
    }

    /** The XML file that another names. */
    public Optional<Document> beside(Document from, String location) throws ReadException {
        Optional<SourceFile> file = estate.resolver.file(from.file(), location);
        return file.isEmpty() ? Optional.empty() : Optional.of(estate.documents.read(file.get()));
    }

    /** What all WSDL documents define, also those that no process imports, as one with a binding may be. */
    public Definitions everything() {
        List<Document> documents = new ArrayList<>();
        parties().forEach(party -> party.definitions().wsdls().forEach(wsdl -> documents.add(wsdl.document())));
        documents.addAll(estate.resolver.library());
        return estate.library.closure(documents);
    }

    /** The WSDL service of each role for which a descriptor names one. */
    public Map<Role, QName> services() {
        Map<Role, QName> services = new HashMap<>();
        Engine.all().forEach(engine -> engine.services(estate).forEach(services::putIfAbsent));
        return services;
    }
}
