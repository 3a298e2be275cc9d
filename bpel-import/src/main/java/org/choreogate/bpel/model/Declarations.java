package org.choreogate.bpel.model;

import java.util.List;

/** The names that a scope introduces. */
public record Declarations(
        List<PartnerLink> partnerLinks,
        List<Variable> variables,
        List<String> exchanges,
        List<String> correlationSets) {
    public static final Declarations NONE = new Declarations(List.of(), List.of(), List.of(), List.of());

    public Declarations {
        partnerLinks = List.copyOf(partnerLinks);
        variables = List.copyOf(variables);
        exchanges = List.copyOf(exchanges);
        correlationSets = List.copyOf(correlationSets);
    }
}
