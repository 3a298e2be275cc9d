package org.choreogate.bpel.rules.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.schema.regular.TooComplexException;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.wsdl.WsdlLibrary;

/** Compares the messages and faults of an operation in two versions of a process, as its partners would feel it. */
public final class InterfaceChanges {
    private final Map<BpelProcess, Party> parties = new HashMap<>();
    private final MessageCopies copies;

    /** One version's use of an operation. */
    public record Side(BpelProcess process, String link) {}

    /** @param text a predicate about the process, which names nothing but this operation and its messages */
    public record Shift(Impact impact, String text) {}

    public enum Impact {
        HARMLESS,
        BREAKING,
        /** The process answers with a fault that the old version did not declare. */
        NEW_FAULT,
        /** The old version's WSDL is missing. */
        UNKNOWN,
        /** The schemas differ, and are too complex to compare. */
        UNDECIDED
    }

    public InterfaceChanges(Origins before, Origins after) {
        IdentityHashMap<Definitions, WsdlLibrary> libraries = new IdentityHashMap<>();
        for (Origins origins : List.of(before, after)) {
            for (Party party : origins.parties()) {
                parties.put(party.process(), party);
                libraries.put(party.definitions(), origins.library());
            }
        }
        copies = new MessageCopies(process -> Objects.requireNonNull(libraries.get(process)), Document::digest);
    }

    /** @param provides whether the process takes the request, rather than sends it */
    public List<Shift> of(Side before, Side after, String operation, boolean provides) {
        Optional<Wsdl.Operation> old = declared(before, operation, provides);
        Optional<Wsdl.Operation> now = declared(after, operation, provides);
        if (old.isEmpty() || now.isEmpty()) {
            return now.isEmpty()
                    ? List.of()
                    : List.of(new Shift(
                            Impact.UNKNOWN,
                            "may have changed the messages of " + operation + ": the old version's WSDL is missing"));
        }
        Comparison comparison =
                new Comparison(party(before).definitions(), party(after).definitions(), operation);
        comparison.messages("request", provides, old.get().input(), now.get().input());
        comparison.messages("response", !provides, old.get().output(), now.get().output());
        Set<String> faults = new LinkedHashSet<>(old.get().faults().keySet());
        faults.addAll(now.get().faults().keySet());
        for (String fault : faults) {
            Optional<QName> was = Optional.ofNullable(old.get().faults().get(fault));
            Optional<QName> is = Optional.ofNullable(now.get().faults().get(fault));
            comparison.messages("fault " + fault, !provides, was, is);
            if (was.isPresent() != is.isPresent()) {
                boolean breaks = provides ? is.isPresent() && repliesWith(after, operation, fault) : was.isPresent();
                String verb = is.isEmpty() ? "no longer knows" : breaks ? "may now answer with" : "now declares";
                Impact impact = !breaks ? Impact.HARMLESS : provides ? Impact.NEW_FAULT : Impact.BREAKING;
                comparison.shifts.add(new Shift(impact, verb + " the fault " + fault + " of " + operation));
            }
        }
        return comparison.shifts;
    }

    private Party party(Side side) {
        return Objects.requireNonNull(parties.get(side.process()));
    }

    private Optional<Wsdl.Operation> declared(Side side, String operation, boolean provides) {
        return party(side).portType(side.link(), provides).flatMap(type -> type.operation(operation));
    }

    private static boolean repliesWith(Side side, String operation, String fault) {
        return new Traffic(side.process())
                .faultReplies.getOrDefault(new Traffic.Port(side.link(), operation), List.of()).stream()
                        .anyMatch(reply ->
                                reply.fault().orElseThrow().getLocalPart().equals(fault));
    }

    private final class Comparison {
        final List<Shift> shifts = new ArrayList<>();
        private final Definitions before;
        private final Definitions after;
        private final String operation;

        Comparison(Definitions before, Definitions after, String operation) {
            this.before = before;
            this.after = after;
            this.operation = operation;
        }

        /** A process may take more than it did, and send less. */
        void messages(String message, boolean takes, Optional<QName> was, Optional<QName> is) {
            if (was.isEmpty() || is.isEmpty()) {
                return;
            }
            String what = "a " + message + " of " + operation;
            try {
                Optional<String> harm = excess(takes, was.get(), is.get());
                if (harm.isPresent()) {
                    add(
                            true,
                            takes
                                    ? "now rejects " + what + " that it used to take: " + harm.get()
                                    : "may now send " + what + " that the old schema rejects: there, " + harm.get());
                    return;
                }
            } catch (TooComplexException e) {
                shifts.add(new Shift(Impact.UNDECIDED, "has schemas for " + what + " that are too complex to compare"));
                return;
            }
            try {
                excess(!takes, was.get(), is.get())
                        .ifPresent(found -> add(
                                false,
                                takes
                                        ? "now accepts more in " + what + ": before, " + found
                                        : "now promises more in " + what + ": " + found));
            } catch (TooComplexException e) {
                add(false, "has a new schema for " + what + ", which suits the old one");
            }
        }

        /** What one version allows and the other does not. */
        private Optional<String> excess(boolean ofOld, QName was, QName is) {
            return (ofOld ? copies.difference(before, was, after, is) : copies.difference(after, is, before, was))
                    .map(difference -> difference.path() + " " + difference.reason());
        }

        void add(boolean breaks, String text) {
            shifts.add(new Shift(breaks ? Impact.BREAKING : Impact.HARMLESS, text));
        }
    }
}
