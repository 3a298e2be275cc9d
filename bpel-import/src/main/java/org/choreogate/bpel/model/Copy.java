package org.choreogate.bpel.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One write of an assign, or of an extension that only changes data. */
public record Copy(Source from, Target to) {
    public sealed interface Source {}

    /** The value of an expression. A variable, part, query or property is a {@link Term.Read}. */
    public record Computed(Expression expression) implements Source {}

    /**
     * A literal.
     *
     * @param leaves the text of each leaf element and attribute that occurs once, by its steps below the literal's
     *     root element; plain text has the empty path
     */
    public record Literal(Map<List<String>, String> leaves) implements Source {}

    /** The endpoint that a partner link's partner role reaches. */
    public record PartnerEndpoint(String partnerLink) implements Source {}

    /** A value about which nothing is known. */
    public record Unknown() implements Source {}

    public sealed interface Target {
        /** The variable that is written, if it is one. */
        default Optional<String> variable() {
            return this instanceof At at
                    ? Optional.of(at.path().variable())
                    : this instanceof Within within ? Optional.of(within.path().variable()) : Optional.empty();
        }
    }

    /** Replaces exactly the node at a path. */
    public record At(DataPath path) implements Target {}

    /** May change anything at or below a path. */
    public record Within(DataPath path) implements Target {}

    /** Redirects a partner link. */
    public record Endpoint(String partnerLink) implements Target {}
}
