package org.choreogate.connector.adaptation;

import java.util.Map;
import java.util.Optional;

/**
 * Where an adaptation applies. In a service or an operation, {@code *} stands for any text.
 *
 * @param condition XPath over {@code $request} and, after the operation, {@code $response}
 * @param namespaces the prefixes that the condition may use
 */
public record Pointcut(
        String service, String operation, Moment moment, Optional<String> condition, Map<String, String> namespaces) {
    public Pointcut {
        namespaces = Map.copyOf(namespaces);
    }

    /** A service whose name had to be qualified, because another has it too, also goes by its local name. */
    public boolean matches(Endpoint endpoint) {
        String name = endpoint.service();
        return (fits(service, name) || fits(service, name.substring(name.lastIndexOf('}') + 1)))
                && fits(operation, endpoint.operation());
    }

    /** Taking each piece between two stars at its first place loses no match, so nothing is tried twice. */
    private static boolean fits(String pattern, String name) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1 || !name.startsWith(pieces[0])) {
            return pattern.equals(name);
        }
        int at = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            at = name.indexOf(pieces[i], at);
            if (at < 0) {
                return false;
            }
            at += pieces[i].length();
        }
        return name.substring(at).endsWith(pieces[pieces.length - 1]);
    }

    @Override
    public String toString() {
        return service + "/" + operation;
    }
}
