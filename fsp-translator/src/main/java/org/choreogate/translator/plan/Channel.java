package org.choreogate.translator.plan;

import org.choreogate.connector.Identifiers;

/** An operation between two parties. */
public record Channel(Parties.Party caller, Parties.Party provider, String operation) {
    public static final String INVOKE = "invoke";
    public static final String RECEIVE = "receive";
    public static final String REPLY = "reply";
    public static final String OUTPUT = "output";

    public String identifier() {
        return caller.identifier() + "_" + provider.identifier() + "_" + Identifiers.plain(operation);
    }

    /** The public name of one of its four actions. */
    public String action(String verb) {
        return verb + "_" + identifier();
    }
}
