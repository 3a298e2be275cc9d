package org.choreogate.gate.adaptation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.conformance.model.Signature;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.gate.result.Finding;

/** Tells whether advice can be applied to an operation, and reports why not. */
record Fitting(Directory directory, Consumer<Finding> report) {
    boolean fits(Aspect aspect, Directory.Listing operation) {
        boolean fits = true;
        for (Advice advice : aspect.adaptation().advice()) {
            Optional<Endpoint> named = advice.target(operation.signature().operation());
            Optional<Directory.Listing> target = named.flatMap(directory::find);
            Optional<Finding> finding = named.isPresent() && target.isEmpty()
                    ? Optional.of(aspect.finding(
                            "adaptation-unmatched",
                            "sends to " + named.get() + ", which no WSDL of the deployment has"
                                    + Hazards.nearest(named.get().toString(), directory.all()),
                            "sends to " + named.get()))
                    : target.flatMap(found -> ofTarget(advice, found, operation))
                            .or(() -> ofJoinPoint(advice, aspect.adaptation().isAfter(), operation))
                            .map(text -> aspect.finding("adaptation-misfit", text, text));
            finding.ifPresent(report);
            fits &= finding.isEmpty();
        }
        return fits;
    }

    private static Optional<String> ofJoinPoint(Advice advice, boolean isAfter, Directory.Listing operation) {
        Signature signature = operation.signature();
        boolean answers = advice instanceof Advice.Call && advice.diverts();
        boolean changesReply = answers || (isAfter && (advice.diverts() || advice instanceof Advice.Transform));
        if (changesReply && !signature.hasReply()) {
            return Optional.of("changes the reply to " + operation.endpoint() + ", which is one-way");
        }
        if (advice instanceof Advice.Call call
                && answers
                && call.answerStylesheet().isEmpty()
                && !hasElement(signature.responses())) {
            return Optional.of(
                    "needs an answerStylesheet: the reply to " + operation.endpoint() + " is no element of a schema");
        }
        if (advice instanceof Advice.Refuse refuse && refuse.fault().isPresent()) {
            List<String> declared =
                    signature.faults().stream().map(Signature.Fault::name).toList();
            if (!declared.contains(refuse.fault().get())) {
                return Optional.of("refuses with the fault " + refuse.fault().get() + ", but " + operation.endpoint()
                        + " declares " + (declared.isEmpty() ? "none" : "only " + String.join(", ", declared)));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> ofTarget(Advice advice, Directory.Listing target, Directory.Listing operation) {
        Signature signature = target.signature();
        String problem;
        if (target.service().paths().isEmpty()) {
            problem = "has no soap:address";
        } else if (target.receivers().isEmpty() && !target.providers().isEmpty()) {
            problem = "its process never takes";
        } else if (target.receivers().size() > 1) {
            problem = "several processes may be meant by; name their services in a descriptor";
        } else if (advice instanceof Advice.Reroute) {
            problem = outline(signature).equals(outline(operation.signature()))
                    ? ""
                    : "has other messages than " + operation.endpoint() + "; use <call answers=\"true\"> or <notify>";
        } else if (signature.hasReply() != advice instanceof Advice.Call) {
            problem = signature.hasReply() ? "has a reply; use <call>" : "is one-way; use <notify>";
        } else {
            Optional<String> stylesheet =
                    advice instanceof Advice.Call call ? call.stylesheet() : ((Advice.Notify) advice).stylesheet();
            problem = stylesheet.isPresent() || hasElement(signature.requests())
                    ? ""
                    : "takes no element of a schema; give a stylesheet that makes its request";
        }
        return problem.isEmpty()
                ? Optional.empty()
                : Optional.of("sends to " + target.endpoint() + ", which " + problem);
    }

    private static boolean hasElement(List<Signature.Form> forms) {
        return !forms.isEmpty() && forms.get(0).validated();
    }

    private static List<Set<String>> outline(Signature signature) {
        return Stream.of(signature.requests(), signature.responses())
                .map(forms -> forms.stream().map(Signature.Form::element).collect(Collectors.toSet()))
                .toList();
    }
}
