package org.choreogate.bpel.rules.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.schema.Schemas;
import org.choreogate.bpel.schema.Validation;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xml.XmlReader;

/** Validates a process against Apache ODE's XML schema of its dialect. It comes last, and adds to no other finding. */
final class GrammarRule {
    private static final String USUAL = "ws-bpel_executable.xsd";
    private static final int MOST_FINDINGS = 20;
    private static final Map<String, Schemas> GRAMMARS = new ConcurrentHashMap<>();

    private final Inspection process;

    GrammarRule(Inspection process) {
        this.process = process;
    }

    /** Reads the usual grammar on another core, while the caller reads the user's files. */
    static void prepare() {
        if (GRAMMARS.isEmpty()) {
            Thread reader = new Thread(
                    () -> GRAMMARS.computeIfAbsent(USUAL, GrammarRule::load)
                            .element(new QName(Fault.STANDARD, "process"))
                            .type(),
                    "grammar");
            reader.setDaemon(true);
            reader.start();
        }
    }

    void check() {
        List<String> files =
                switch (process.source.dialect()) {
                    case EXECUTABLE -> List.of(USUAL);
                    case ABSTRACT -> List.of("ws-bpel_abstract_common_base.xsd");
                    case DRAFT_2004 ->
                        List.of("wsbpel_main-draft-Apr-29-2006.xsd", "wsbpel_main-draft-Sep-06-2005.xsd");
                    case BPEL4WS_1_1 -> List.of("bpel4ws_1_1-fivesight.xsd");
                    case BPEL4WS_1_0 -> List.of();
                };
        // The drafts share one namespace, so the one that fits best is meant.
        List<Validation.Violation> violations = files.stream()
                .map(file -> Validation.of(process.root.xml, GRAMMARS.computeIfAbsent(file, GrammarRule::load)))
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of());
        if (violations.isEmpty()) {
            return;
        }
        IdentityHashMap<XmlElement, Node> nodes = new IdentityHashMap<>();
        process.nodes.forEach(node -> node.xml.children().forEach(child -> nodes.put(child, node)));
        process.nodes.forEach(node -> nodes.put(node.xml, node));
        Set<Position> explained = new HashSet<>();
        process.diagnostics().forEach(diagnostic -> explained.add(diagnostic.position()));
        Set<String> said = new HashSet<>();
        for (Validation.Violation violation : violations) {
            Node node = nodes.getOrDefault(violation.element(), process.root);
            boolean usesDottedName = process.scoping
                    .find("variable", node, violation.element().token(violation.attribute()))
                    .filter(variable -> explained.contains(variable.xml.position()))
                    .isPresent();
            if (!explained.contains(node.xml.position())
                    && !usesDottedName
                    && !Vendors.allows(violation.element(), violation.attribute())
                    && said.size() < MOST_FINDINGS
                    && said.add(violation.message())) {
                process.report("invalid-bpel", node, violation.message());
            }
        }
    }

    private static Schemas load(String file) {
        try (InputStream in = Objects.requireNonNull(GrammarRule.class.getResourceAsStream("/" + file), file)) {
            // Two of the files use the prefix xs without declaring it.
            String text = new String(in.readAllBytes(), UTF_8).replace("xs:", "xsd:");
            return new Schemas(List.of(XmlReader.read(file, text.getBytes(UTF_8))));
        } catch (IOException | ReadException e) {
            throw new IllegalStateException("The installation lacks a readable " + file, e);
        }
    }
}
