package org.choreogate.bpel.model;

/**
 * One process's partner link that reaches another process. A link with several wires publishes its one-way messages
 * to all of them. A link with none is open.
 *
 * @param providerLink the partner link on which the provider receives the messages
 */
public record Wire(BpelProcess caller, String callerLink, BpelProcess provider, String providerLink) {}
