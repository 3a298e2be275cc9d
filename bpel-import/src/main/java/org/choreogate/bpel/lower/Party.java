package org.choreogate.bpel.lower;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.jspecify.annotations.Nullable;

/**
 * A process of the model with where it came from. Two are equal only if they are the same object.
 *
 * @param document its BPEL file, or a Mediator's routing plan
 * @param links its partner links by name; of several with one name, the first
 */
public record Party(
        BpelProcess process,
        Document document,
        Definitions definitions,
        Map<String, Link> links,
        List<Deployment.Unchecked> unchecked,
        List<Diagnostic> diagnostics) {
    public String name() {
        return process.name().getLocalPart();
    }

    /** The port type that the process {@code provides} on a partner link or else calls there, if its WSDL has it. */
    public Optional<Wsdl.PortType> portType(String link, boolean provides) {
        return Optional.ofNullable(links.get(link))
                .map(Link::declaration)
                .flatMap(declared -> provides ? declared.myPortType() : declared.partnerPortType())
                .flatMap(definitions::portType);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return document.file().key().hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
