package org.choreogate.gate.simulation.soap;

import java.math.BigDecimal;
import java.util.List;

/**
 * Where a message has a property of a correlation set.
 *
 * @param path from below the envelope
 * @param isAlone whether its set has no other property
 */
public record KeyPlace(String property, List<String> path, boolean isAlone, boolean isNumeric) {
    public boolean isSame(String one, String other) {
        try {
            return isNumeric ? new BigDecimal(one).compareTo(new BigDecimal(other)) == 0 : one.equals(other);
        } catch (NumberFormatException e) {
            return one.equals(other);
        }
    }
}
