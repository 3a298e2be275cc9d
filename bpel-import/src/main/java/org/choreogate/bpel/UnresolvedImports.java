package org.choreogate.bpel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.choreogate.bpel.files.Import;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Position;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlReader;

/** Reports each import that leads nowhere once, however many processes it concerns. */
final class UnresolvedImports {
    /** The schemas of the standards and of Oracle's runtime, which engines bring along. */
    private static final Pattern STANDARD_NAMESPACE = Pattern.compile(
            "http://(www\\.w3\\.org|schemas\\.xmlsoap\\.org|docs\\.oasis-open\\.org)/.*|http://xmlns\\.oracle\\.com/bpel");

    private static final Pattern ENGINE_LOCATION = Pattern.compile("oramds:/+soa/shared/.*|http.*/orabpel/xmllib/.*");

    private UnresolvedImports() {}

    /** @param broken told of each imported file that is there but is not well-formed, which no engine would deploy */
    static List<Diagnostic> of(List<Party> parties, Consumer<ReadException> broken) {
        Map<Position, Import> imports = new LinkedHashMap<>();
        Map<Position, Set<String>> concerned = new HashMap<>();
        for (Party party : parties) {
            for (Import missing : party.definitions().unresolved()) {
                imports.putIfAbsent(missing.element().position(), missing);
                concerned
                        .computeIfAbsent(missing.element().position(), key -> new LinkedHashSet<>())
                        .add(party.name());
            }
        }
        List<Diagnostic> diagnostics = new ArrayList<>();
        imports.forEach((position, missing) -> {
            Optional<ReadException> failure = missing.failure();
            if (failure.isPresent() && !isSchemaWithDoctype(failure.get())) {
                broken.accept(failure.get());
            } else if (!isEnginesOwn(missing)) {
                String what = missing.location()
                        .orElse("the namespace " + missing.namespace().orElse(""));
                String why = failure.map(ReadException::reason).orElse("is not among the given files");
                diagnostics.add(new Diagnostic(
                        "unresolved-import",
                        "The import of " + what + " is skipped: it " + why + ". What it defines is not checked.",
                        position,
                        what,
                        List.copyOf(concerned.getOrDefault(position, Set.of()))));
            }
        });
        return diagnostics;
    }

    /** The W3C publishes its schemas with one. */
    private static boolean isSchemaWithDoctype(ReadException failure) {
        return failure.reason().equals(XmlReader.DOCTYPE_REFUSED)
                && failure.position().file().toLowerCase(Locale.ROOT).endsWith(".xsd");
    }

    private static boolean isEnginesOwn(Import missing) {
        String location = missing.location().orElse("");
        boolean remote = location.isEmpty()
                || location.startsWith("http")
                || missing.failure().isPresent();
        return ENGINE_LOCATION.matcher(location).matches()
                || (remote
                        && STANDARD_NAMESPACE
                                .matcher(missing.namespace().orElse(""))
                                .matches());
    }
}
