package org.choreogate.conformance.model;

import java.util.List;

/**
 * All that a monitor needs to know of a deployment. Get one from {@link MonitorFile} or the gate's export. Its parts
 * refer to each other by their places in these lists. Qualified names are written as {@code {namespace}name}.
 */
public record MonitorModel(
        List<Service> services,
        List<Route> routes,
        List<Automaton> processes,
        List<Contract> contracts,
        List<SchemaText> schemas,
        List<Prohibition> prohibitions) {
    /** One schema document, whose imports have no locations and which includes nothing. */
    public record SchemaText(String namespace, String text) {}
}
