package org.choreogate.bpel.model;

/**
 * What a finding means for one exchange between two parties. Unlike the finding's message it holds nothing that either
 * of the two may not see, so partners' reports are built from these.
 *
 * @param party the one that does what the rule is about: it waits, calls, sends or owes
 * @param isReply whether the message concerned is the operation's answer
 * @param detail what is amiss with the message, or empty
 * @param isCause false if the party only suffers from a fault elsewhere
 */
public record Stake(String party, String partner, String operation, boolean isReply, String detail, boolean isCause) {
    public Stake(String party, String partner, String operation) {
        this(party, partner, operation, false, "", true);
    }
}
