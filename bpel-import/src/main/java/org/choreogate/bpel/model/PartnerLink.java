package org.choreogate.bpel.model;

import java.util.Optional;
import javax.xml.namespace.QName;

/** A declared partner link, with the port types of its roles where they could be resolved. */
public record PartnerLink(
        String name,
        Optional<QName> type,
        boolean hasMyRole,
        boolean hasPartnerRole,
        Optional<QName> myPortType,
        Optional<QName> partnerPortType,
        Position position) {}
