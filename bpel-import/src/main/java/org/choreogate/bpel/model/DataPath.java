package org.choreogate.bpel.model;

import java.util.List;

/**
 * A place inside a variable. Every spelling of one place gives the same path, be it an XPath variable reference, a
 * query, {@code getVariableData} or a property.
 *
 * @param steps a message's part if there is one, then local names of child elements, with {@code @} before an
 *     attribute. The element that is the part or the variable itself is no step.
 */
public record DataPath(String variable, List<String> steps) {
    public DataPath {
        steps = List.copyOf(steps);
    }
}
