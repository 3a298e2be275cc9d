package org.choreogate.bpel.model;

/**
 * An expression as written and as parsed.
 *
 * @param text the source, trimmed
 */
public record Expression(String text, Term term, Position position) {}
