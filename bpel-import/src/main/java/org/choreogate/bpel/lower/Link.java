package org.choreogate.bpel.lower;

import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Position;

/**
 * A partner link, with what wiring needs to know beyond the model.
 *
 * @param myRole the role's name, or empty
 */
public record Link(PartnerLink declaration, Kind kind, String myRole, String partnerRole) {
    /** A detail's link for the signals to and from its master. */
    public static final String MASTER = "master signals";

    /** All but the first stand for something that the process does without a partner link. */
    public enum Kind {
        DECLARED,
        /** Its type is the event's name. */
        EVENT,
        SIGNAL,
        /** Its partner is never a process. */
        OPEN,
        /** It has the name of the process at its other end. */
        TOPOLOGY
    }

    /** A link that the user did not declare. */
    public static Link implied(
            String name, Kind kind, Optional<QName> type, boolean takes, boolean sends, Position position) {
        PartnerLink declaration =
                new PartnerLink(name, type, takes, sends, Optional.empty(), Optional.empty(), position);
        return new Link(declaration, kind, "", "");
    }

    /** A master's link for the signals to and from the details that it starts over a partner link. */
    public static String signalsOver(String partnerLink) {
        return partnerLink + " signals";
    }

    public String name() {
        return declaration.name();
    }
}
