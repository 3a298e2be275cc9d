package org.choreogate.gate.adaptation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import net.sf.saxon.s9api.XsltExecutable;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.conformance.contract.Sandbox;
import org.choreogate.conformance.model.Contract;
import org.choreogate.connector.adaptation.Adaptation;
import org.choreogate.connector.adaptation.AdaptationException;
import org.choreogate.connector.adaptation.AdaptationFile;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Pointcut;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;

/**
 * An adaptation with its condition and its stylesheets compiled.
 *
 * @param stylesheets by the locations that its advice names
 * @param digests of those, in the advice's order
 */
public record Aspect(
        Adaptation adaptation,
        Optional<Sandbox.Condition> condition,
        Map<String, XsltExecutable> stylesheets,
        List<String> digests) {
    public static final String REQUEST = "request";
    public static final String RESPONSE = "response";

    /** @throws UnusableInputException with the file and line of the first mistake */
    static List<Aspect> read(Origins origins) throws UnusableInputException {
        Map<String, Aspect> byName = new LinkedHashMap<>();
        try {
            for (Document document : origins.adaptations()) {
                for (Adaptation adaptation :
                        AdaptationFile.read(document.open(), document.file().name())) {
                    Aspect namesake = byName.put(adaptation.name(), compile(adaptation, document, origins));
                    if (namesake != null) {
                        throw new AdaptationException(adaptation, "is also defined at " + namesake.position());
                    }
                }
            }
        } catch (ReadException e) {
            throw new UnusableInputException(e);
        } catch (AdaptationException | IllegalArgumentException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
        return List.copyOf(byName.values());
    }

    private static Aspect compile(Adaptation adaptation, Document document, Origins origins)
            throws AdaptationException, ReadException {
        Map<String, XsltExecutable> stylesheets = new HashMap<>();
        List<String> digests = new ArrayList<>();
        for (Advice advice : adaptation.advice()) {
            for (String location : advice.stylesheets()) {
                Document text = origins.beside(document, location)
                        .orElseThrow(() -> new AdaptationException(
                                adaptation, "names the stylesheet " + location + ", which is not in the deployment"));
                digests.add(text.digest());
                stylesheets.put(
                        location, Sandbox.stylesheet(text.open(), text.file().name()));
            }
        }
        Pointcut pointcut = adaptation.pointcut();
        return new Aspect(
                adaptation,
                pointcut.condition()
                        .map(text -> new Sandbox.Condition(
                                new Contract.Expression(
                                        text, pointcut.namespaces(), adaptation.file() + ":" + adaptation.line()),
                                adaptation.isAfter() ? List.of(REQUEST, RESPONSE) : List.of(REQUEST))),
                stylesheets,
                digests);
    }

    public String name() {
        return adaptation.name();
    }

    public Position position() {
        return new Position(adaptation.file(), adaptation.line(), 1);
    }

    public XsltExecutable stylesheet(String location) {
        return Objects.requireNonNull(stylesheets.get(location));
    }

    /** Equal for two adaptations that do the same at a join point, whatever their names and places. */
    public List<Object> effect() {
        Pointcut pointcut = adaptation.pointcut();
        return List.of(adaptation.when(), pointcut.moment(), pointcut.condition(), adaptation.advice(), digests);
    }

    boolean reads(String variable) {
        return condition.filter(found -> found.uses(variable)).isPresent();
    }

    /** A condition on the response leaves out the operations that have none. */
    boolean matches(Directory.Listing operation) {
        return adaptation.pointcut().matches(operation.endpoint())
                && (operation.signature().hasReply() || !reads(RESPONSE));
    }

    Finding finding(String rule, String text, String subject) {
        return new Finding(
                rule, "the adaptation " + name() + " " + text, position(), name() + " " + subject, List.of());
    }
}
