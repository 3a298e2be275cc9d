package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.namespace.QName;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.engines.Origins;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.settings.SettingsException;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.wsdl.Wsdl;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.conformance.contract.ContractException;
import org.choreogate.conformance.contract.Contracts;
import org.choreogate.conformance.model.Contract;

/** Reads a deployment's contracts, resolves what they inherit, holds them to the WSDL, and compiles them. */
public final class ContractFiles {
    private final Map<String, XmlElement> byName = new LinkedHashMap<>();
    private final Definitions everything;

    private ContractFiles(Definitions everything) {
        this.everything = everything;
    }

    /** @throws UnusableInputException with the file and line of the first mistake */
    public static List<Contract> read(Origins origins) throws UnusableInputException {
        if (origins.contracts().isEmpty()) {
            return List.of();
        }
        ContractFiles files = new ContractFiles(origins.everything());
        try {
            for (Document document : origins.contracts()) {
                ContractGrammar.check(document.root());
                for (XmlElement contract : document.root().children()) {
                    if (files.byName.put(contract.token("name"), contract) != null) {
                        throw new SettingsException(
                                "the contract " + contract.token("name") + " is defined twice", contract.position());
                    }
                }
            }
            return files.contracts();
        } catch (ContractException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
    }

    /** A contract that another extends on the same port type is checked as a part of that one only. */
    private List<Contract> contracts() throws SettingsException {
        Map<String, Contract> resolved = new LinkedHashMap<>();
        Set<List<String>> inherited = new HashSet<>();
        for (XmlElement element : byName.values()) {
            Set<XmlElement> line = Collections.newSetFromMap(new IdentityHashMap<>());
            List<XmlElement> ancestry = new ArrayList<>();
            addAncestry(element, line, ancestry);
            Contract contract = flatten(element, ancestry);
            Contracts.compile(contract);
            resolved.put(contract.name(), contract);
            ancestry.subList(0, ancestry.size() - 1)
                    .forEach(parent -> inherited.add(List.of(parent.token("name"), contract.portType())));
        }
        for (XmlElement element : byName.values()) {
            String name = element.token("name");
            if (Objects.requireNonNull(resolved.get(name)).portType().isEmpty()
                    && inherited.stream().noneMatch(use -> use.get(0).equals(name))) {
                throw new SettingsException(
                        "the contract " + name + " has no portType and none extends it, so it would never apply",
                        element.position());
            }
        }
        return resolved.values().stream()
                .filter(contract -> !contract.portType().isEmpty()
                        && !inherited.contains(List.of(contract.name(), contract.portType())))
                .toList();
    }

    /** Adds the contracts that it extends, and then itself. */
    private void addAncestry(XmlElement contract, Set<XmlElement> line, List<XmlElement> ancestry)
            throws SettingsException {
        if (!line.add(contract)) {
            throw new SettingsException(
                    "the contract " + contract.token("name") + " extends itself", contract.position());
        }
        for (String name : contract.token("extends").isEmpty()
                ? List.<String>of()
                : List.of(contract.token("extends").split("\\s+"))) {
            SettingsException.require("contract", name, byName.keySet(), contract.position());
            addAncestry(Objects.requireNonNull(byName.get(name)), line, ancestry);
        }
        line.remove(contract);
        if (!ancestry.contains(contract)) {
            ancestry.add(contract);
        }
    }

    private Contract flatten(XmlElement contract, List<XmlElement> ancestry) throws SettingsException {
        Optional<Wsdl.PortType> portType = Optional.empty();
        Map<String, Contract.State> states = new LinkedHashMap<>();
        Map<String, List<XmlElement>> operations = new LinkedHashMap<>();
        for (XmlElement part : ancestry) {
            portType = part.reference("portType").isEmpty() ? portType : Optional.of(portType(part));
            for (XmlElement state : part.children("state")) {
                String name = state.token("name");
                if (!name.matches("(?!(request|response|fault)$)[\\p{L}_][\\p{L}\\p{N}_-]*")
                        || states.containsKey(name)) {
                    throw new SettingsException(
                            "a state cannot have the name \"" + name + "\": it is taken, or no plain name",
                            state.position());
                }
                states.put(name, new Contract.State(name, expression(state, state.token("initial"))));
            }
            part.children("operation").forEach(operation -> operations
                    .computeIfAbsent(operation.token("name"), key -> new ArrayList<>())
                    .add(operation));
        }
        List<Contract.Operation> all = new ArrayList<>();
        for (List<XmlElement> parts : operations.values()) {
            if (portType.isPresent()) {
                fit(parts, portType.get());
            }
            all.add(operation(parts, states.keySet()));
        }
        return new Contract(
                contract.token("name"),
                portType.map(type -> type.name().toString()).orElse(""),
                List.copyOf(states.values()),
                ancestry.stream()
                        .flatMap(part -> expressions(part, "invariant").stream())
                        .toList(),
                all);
    }

    private Wsdl.PortType portType(XmlElement contract) throws SettingsException {
        QName name = contract.reference("portType").orElseThrow();
        return everything
                .portType(name)
                .orElseThrow(() -> SettingsException.unknown(
                        "port type",
                        name.toString(),
                        everything.wsdls().stream()
                                .flatMap(wsdl -> wsdl.portTypes().all().stream())
                                .map(type -> type.name().toString())
                                .toList(),
                        contract.position()));
    }

    private static void fit(List<XmlElement> parts, Wsdl.PortType portType) throws SettingsException {
        for (XmlElement part : parts) {
            SettingsException.require(
                    "operation",
                    part.token("name"),
                    portType.operations().stream().map(Wsdl.Operation::name).toList(),
                    part.position());
            Wsdl.Operation operation = portType.operation(part.token("name")).orElseThrow();
            for (XmlElement signal : part.find("signals")) {
                if (!fault(signal).isEmpty()) {
                    SettingsException.require(
                            "fault", fault(signal), operation.faults().keySet(), signal.position());
                }
            }
            for (XmlElement clause : part.subtree()) {
                boolean needsAnswer =
                        clause.localName().equals("signals") || clause.text().matches("(?s).*\\$response\\b.*");
                if (needsAnswer && operation.output().isEmpty()) {
                    throw new SettingsException(
                            operation.name() + " is one-way, so it has no response and no fault", clause.position());
                }
            }
        }
    }

    /** Cases add up. An update replaces an inherited one of the same state. */
    private static Contract.Operation operation(List<XmlElement> parts, Set<String> states) throws SettingsException {
        List<Contract.Case> cases = new ArrayList<>();
        Map<String, Contract.State> updates = new LinkedHashMap<>();
        for (XmlElement part : parts) {
            for (XmlElement one : part.children("case")) {
                cases.add(new Contract.Case(
                        expressions(one, "requires"),
                        expressions(one, "ensures"),
                        one.children("signals").stream()
                                .map(signal -> new Contract.Signal(fault(signal), expression(signal, signal.text())))
                                .toList()));
            }
            for (XmlElement update : part.children("update")) {
                SettingsException.require("state", update.token("state"), states, update.position());
                updates.put(
                        update.token("state"),
                        new Contract.State(update.token("state"), expression(update, update.text())));
            }
        }
        return new Contract.Operation(parts.get(0).token("name"), cases, List.copyOf(updates.values()));
    }

    private static String fault(XmlElement signal) {
        return signal.reference("fault").map(QName::getLocalPart).orElse("");
    }

    private static List<Contract.Expression> expressions(XmlElement parent, String name) {
        return parent.children(name).stream()
                .map(clause -> expression(clause, clause.text()))
                .toList();
    }

    /** The file's default namespace is that of contracts, and is not meant for the names in a message. */
    private static Contract.Expression expression(XmlElement holder, String text) {
        Map<String, String> prefixes = new TreeMap<>(holder.namespaces());
        prefixes.remove("");
        return new Contract.Expression(text.strip(), prefixes, holder.position().toString());
    }
}
