package org.choreogate.integration.oracle;

import java.util.List;
import java.util.Optional;
import org.choreogate.integration.builder.Act;

record Fault(String name, Act.Payload payload) {
    static final Fault JOIN_FAILURE = new Fault("bpel:joinFailure", Act.Payload.NONE);
    static final Fault UNDECLARED = new Fault("undeclared", Act.Payload.NONE);

    /** The index of the catch that section 12.5 selects. The last must be a catchAll. */
    int select(List<Act.Catch> catches) {
        for (Optional<String> wantedName : List.of(Optional.of(name), Optional.<String>empty())) {
            for (Act.Payload wantedPayload : List.of(payload, Act.Payload.NONE)) {
                for (int i = 0; i < catches.size(); i++) {
                    if (catches.get(i).fault().equals(wantedName)
                            && catches.get(i).payload() == wantedPayload) {
                        return i;
                    }
                }
            }
        }
        throw new AssertionError("No catchAll in " + catches);
    }
}
