package org.choreogate.connector.adaptation;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * When in its conversation a pointcut applies.
 *
 * @param states state labels of the charts, at one of which the party must be; none if that does not matter
 * @param pattern the name of a chart that the conversation must just have gone through
 * @param roles the party or operation that each of these roles of the pattern stands for
 */
public record Moment(List<String> states, Optional<String> party, Optional<String> pattern, Map<String, String> roles) {
    public Moment {
        states = List.copyOf(states);
        roles = Collections.unmodifiableMap(new TreeMap<>(roles));
    }

    public boolean isAny() {
        return states.isEmpty() && pattern.isEmpty();
    }

    /** As the end of a sentence, with a space before it. */
    @Override
    public String toString() {
        return (states.isEmpty() ? "" : " in the state " + String.join(" or ", states))
                + party.map(" of "::concat).orElse("")
                + pattern.map(" on the pattern "::concat).orElse("");
    }
}
