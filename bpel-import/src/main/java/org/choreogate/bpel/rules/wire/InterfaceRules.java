package org.choreogate.bpel.rules.wire;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.model.Message;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.bpel.model.Stake;
import org.choreogate.bpel.model.Wire;
import org.choreogate.bpel.rules.wire.Traffic.Port;
import org.choreogate.bpel.schema.compare.Difference;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.wsdl.WsdlLibrary;

/**
 * Checks each operation that a process invokes against the processes that its link reaches. A finding stands at the
 * operation's first invoke, and its parties are the caller and then the provider.
 */
public final class InterfaceRules {
    private final Map<BpelProcess, Party> parties = new LinkedHashMap<>();
    private final Map<Party, Traffic> traffic = new HashMap<>();
    private final MessageCopies copies;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final List<Deployment.Unchecked> unchecked = new ArrayList<>();
    private final Set<List<Object>> causes = new HashSet<>();
    private final Set<Activity.Reply> reportedReplies = Collections.newSetFromMap(new IdentityHashMap<>());

    /** One operation over one wire. */
    private record Call(Party caller, Message request, Party provider, Port port) {
        Optional<Wsdl.Operation> asCalled() {
            return caller.portType(request.partnerLink(), false).flatMap(type -> type.operation(port.operation()));
        }

        Optional<Wsdl.PortType> offered() {
            return provider.portType(port.link(), true);
        }

        Stake stake(boolean isReply, String detail) {
            return new Stake(caller.name(), provider.name(), port.operation(), isReply, detail, true);
        }

        String invocation() {
            return caller.name() + " invokes " + port.operation() + " on " + provider.name();
        }
    }

    public InterfaceRules(List<Party> all, List<Wire> wires, WsdlLibrary library) {
        copies = new MessageCopies(process -> library, Document::content);
        all.forEach(party -> parties.put(party.process(), party));
        all.forEach(party -> traffic.put(party, new Traffic(party.process())));
        Map<List<Object>, List<Wire>> byLink = new HashMap<>();
        for (Wire wire : wires) {
            byLink.computeIfAbsent(List.of(wire.caller(), wire.callerLink()), link -> new ArrayList<>())
                    .add(wire);
        }
        for (Party caller : all) {
            trafficOf(caller)
                    .invoked
                    .forEach((port, request) ->
                            check(byLink.getOrDefault(List.of(caller.process(), port.link()), List.of()).stream()
                                    .map(wire -> new Call(
                                            caller,
                                            request,
                                            Objects.requireNonNull(parties.get(wire.provider())),
                                            new Port(wire.providerLink(), port.operation())))
                                    .toList()));
        }
        all.forEach(this::checkOwnFaults);
    }

    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    /** The messages whose schemas could not be compared. */
    public List<Deployment.Unchecked> unchecked() {
        return List.copyOf(unchecked);
    }

    private Traffic trafficOf(Party party) {
        return Objects.requireNonNull(traffic.get(party));
    }

    /** Of several wires, the message is meant for those whose process takes it. */
    private void check(List<Call> calls) {
        boolean taken = false;
        for (Call call : calls) {
            Message taker = trafficOf(call.provider).taken.get(call.port);
            if (taker != null) {
                taken = true;
                checkTaken(call, taker);
            }
        }
        if (!taken && !calls.isEmpty()) {
            reportUntaken(calls);
        }
    }

    private void reportUntaken(List<Call> calls) {
        Call call = calls.get(0);
        String operation = call.port.operation();
        Optional<Wsdl.PortType> offered = call.offered();
        boolean unknown =
                offered.isPresent() && offered.get().operation(operation).isEmpty();

        if (trafficOf(call.caller).redirected.contains(call.request.partnerLink())
                || (!unknown
                        && calls.stream()
                                .anyMatch(each -> !each.provider.unchecked().isEmpty()))) {
            return;
        }
        String message = unknown
                ? call.invocation() + ", whose port type "
                        + offered.get().name().getLocalPart() + " has no such operation."
                        + Spelling.nearest(
                                        operation,
                                        offered.get().operations().stream()
                                                .map(Wsdl.Operation::name)
                                                .toList())
                                .map(nearest -> " The nearest is " + nearest + ".")
                                .orElse("")
                : call.invocation() + ", which has no activity that receives it on partner link " + call.port.link()
                        + ".";
        List<String> names = new ArrayList<>(List.of(call.caller.name()));
        calls.forEach(each -> names.add(each.provider.name()));
        diagnostics.add(new Diagnostic(
                unknown ? "unknown-operation" : "never-received",
                message,
                call.request.position(),
                call.invocation(),
                names,
                false,
                calls.stream().map(each -> each.stake(false, "")).toList()));
    }

    private void checkTaken(Call call, Message taker) {
        boolean waits = call.request.operation().hasReply();
        if (waits != taker.operation().hasReply()) {
            report(
                    "pattern-mismatch",
                    call,
                    call.stake(waits, ""),
                    "",
                    call.invocation()
                            + (waits
                                    ? " and waits for a reply, but there it is one-way."
                                    : " one-way, but there it has a reply."));
            return;
        }
        call.asCalled().ifPresent(called -> {
            checkFaults(call, called);
            call.offered().flatMap(type -> type.operation(called.name())).ifPresent(offered -> {
                compare(call, "request", call.caller, called.input(), call.provider, offered.input());
                compare(call, "response", call.provider, offered.output(), call.caller, called.output());
                offered.faults()
                        .forEach((fault, message) -> compare(
                                call,
                                "fault " + fault,
                                call.provider,
                                Optional.of(message),
                                call.caller,
                                Optional.ofNullable(called.faults().get(fault))));
            });
        });
    }

    private void checkFaults(Call call, Wsdl.Operation called) {
        for (Activity.Reply reply : trafficOf(call.provider).faultReplies.getOrDefault(call.port, List.of())) {
            String fault = reply.fault().orElseThrow().getLocalPart();
            if (!called.faults().containsKey(fault)) {
                reportedReplies.add(reply);
                if (causes.add(List.of(call.caller, call.provider, call.port, fault))) {
                    report(
                            "undeclared-fault",
                            call,
                            call.stake(true, fault),
                            fault,
                            call.invocation() + ", which may answer with the fault " + fault + " ("
                                    + reply.header().position() + "). The WSDL of " + call.caller.name()
                                    + " does not declare that fault.");
                }
            }
        }
    }

    /** What an open client was promised is the provider's own WSDL. */
    private void checkOwnFaults(Party party) {
        trafficOf(party).faultReplies.forEach((port, replies) -> {
            Optional<Wsdl.Operation> operation =
                    party.portType(port.link(), true).flatMap(type -> type.operation(port.operation()));
            for (Activity.Reply reply : replies) {
                String fault = reply.fault().orElseThrow().getLocalPart();
                String subject = party.name() + " answers " + port.operation() + " with the fault " + fault;
                if (operation
                                .filter(known -> !known.faults().containsKey(fault))
                                .isPresent()
                        && !reportedReplies.contains(reply)
                        && causes.add(List.of(party, port, fault))) {
                    diagnostics.add(new Diagnostic(
                            "undeclared-fault",
                            subject + ", which its own WSDL does not declare.",
                            reply.header().position(),
                            subject,
                            List.of(party.name()),
                            true,
                            List.of(new Stake(port.link(), party.name(), port.operation(), true, fault, true))));
                }
            }
        });
    }

    private void compare(
            Call call, String kind, Party sender, Optional<QName> sent, Party receiver, Optional<QName> expected) {
        if (sent.isEmpty() || expected.isEmpty()) {
            return;
        }
        String what = kind + " of " + call.port.operation();
        try {
            Optional<Difference> found =
                    copies.difference(sender.definitions(), sent.get(), receiver.definitions(), expected.get());
            if (found.isPresent()
                    && causes.add(List.of(sender, receiver, found.get().cause()))) {
                Difference difference = found.get();
                report(
                        "message-mismatch",
                        call,
                        call.stake(!kind.equals("request"), difference.path() + " " + difference.reason()),
                        kind + " " + difference.path(),
                        sender.name() + " may send a " + what + " that " + receiver.name() + " rejects: for "
                                + receiver.name() + ", " + difference.path() + " " + difference.reason()
                                + ".\nFor example: "
                                + (difference.example().isEmpty() ? "a message without parts" : difference.example()));
            }
        } catch (TooComplexException e) {
            unchecked.add(new Deployment.Unchecked(
                    "The schemas of " + sender.name() + " and " + receiver.name() + " for the " + what
                            + " differ and cannot be compared: " + e.getMessage() + ".",
                    call.request.position()));
        }
    }

    private void report(String rule, Call call, Stake stake, String detail, String message) {
        diagnostics.add(new Diagnostic(
                rule,
                message,
                call.request.position(),
                (call.invocation() + " " + detail).strip(),
                List.of(call.caller.name(), call.provider.name()),
                false,
                List.of(stake)));
    }
}
