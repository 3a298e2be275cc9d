package org.choreogate.conformance.contract;

import org.choreogate.conformance.Rule;

/** @param refuses whether enforcement stops the message for it */
public record Breach(Rule rule, Blame blame, String message, boolean refuses) {
    public enum Blame {
        CALLER,
        PROVIDER,
        /** The contract does not cover the case. */
        CONTRACT
    }
}
