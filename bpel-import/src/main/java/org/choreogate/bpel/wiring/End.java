package org.choreogate.bpel.wiring;

import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.lower.Link;
import org.choreogate.bpel.lower.Party;
import org.jspecify.annotations.Nullable;

/** One partner link of one process. */
public record End(Party party, Link link) {
    /** The end, if the process has such a link. */
    public static Optional<End> of(Party party, String link) {
        return Optional.ofNullable(party.links().get(link)).map(found -> new End(party, found));
    }

    /** The partner links that the user declared. */
    public static List<End> declared(Party party) {
        return party.links().values().stream()
                .filter(link -> link.kind() == Link.Kind.DECLARED)
                .map(link -> new End(party, link))
                .toList();
    }

    public String name() {
        return link.name();
    }

    public boolean takes() {
        return link.declaration().hasMyRole();
    }

    public boolean sends() {
        return link.declaration().hasPartnerRole();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof End end && party.equals(end.party) && name().equals(end.name());
    }

    @Override
    public int hashCode() {
        return party.hashCode() * 31 + name().hashCode();
    }

    @Override
    public String toString() {
        return party.name() + "/" + name();
    }
}
