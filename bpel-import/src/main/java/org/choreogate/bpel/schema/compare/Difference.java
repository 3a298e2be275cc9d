package org.choreogate.bpel.schema.compare;

/**
 * A message that the sender's schemas accept and the receiver's reject.
 *
 * @param path the local names down to the element or attribute at fault, as in {@code /order/item/@id}
 * @param reason a predicate about that path, from the receiver's side, as in "is required"
 * @param example the message's parts as XML
 * @param cause equal for all messages that one definition of the receiver rejects in one way
 */
public record Difference(String path, String reason, String example, Object cause) {}
