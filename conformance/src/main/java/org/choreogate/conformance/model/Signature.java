package org.choreogate.conformance.model;

import java.util.List;

/**
 * How an operation looks in SOAP.
 *
 * @param actions its values of {@code SOAPAction} and {@code wsa:Action}
 * @param schemas those that define its elements
 */
public record Signature(
        String portType,
        String operation,
        boolean hasReply,
        List<String> actions,
        List<Form> requests,
        List<Form> responses,
        List<Fault> faults,
        List<Integer> schemas) {
    /** Stands for any namespace in a name, and on its own for any name. */
    public static final String ANY = "*";

    /**
     * One way to write a message.
     *
     * @param element the body's first element, or empty for an empty body
     * @param validated whether that element is a global one of the schemas
     */
    public record Form(String element, boolean validated, List<KeyRule> keys) {}

    /** Where a message holds the properties of one correlation set. */
    public record KeyRule(String type, List<Alias> properties) {}

    /**
     * @param paths the places where the value may stand, as names from below the envelope down; a last name that starts
     *     with {@code @} is an attribute's
     * @param numeric whether {@code 07} and {@code 7} are one value
     */
    public record Alias(List<List<String>> paths, boolean numeric) {}

    /** @param element the first element in the fault's detail */
    public record Fault(String name, String element) {}

    /** Whether no request of it can be tied to a conversation by its content. */
    public boolean lacksKeys() {
        return requests.stream().allMatch(form -> form.keys().isEmpty());
    }

    /** Whether a name of this file, which may have a wildcard, stands for this one. */
    public static boolean matches(String pattern, String namespace, String localName) {
        int start = pattern.length() - localName.length();
        return pattern.equals(ANY)
                || (pattern.endsWith(localName)
                        && (start == 0
                                ? namespace.isEmpty()
                                : (start == 3 && pattern.startsWith("{*}"))
                                        || (start == namespace.length() + 2
                                                && pattern.charAt(0) == '{'
                                                && pattern.startsWith(namespace, 1))));
    }
}
