package org.choreogate.integration.differential;

import java.util.List;
import java.util.Random;
import org.choreogate.integration.builder.Condition;

/** The random choices and fresh names of one composition. */
final class Dice {
    private final Random random;
    private int serial;

    Dice(Random random) {
        this.random = random;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int ways) {
        return below(ways) == 0;
    }

    <T> T oneOf(List<T> items) {
        return items.get(below(items.size()));
    }

    String fresh(String stem) {
        return stem + ++serial;
    }

    String flag() {
        return oneOf(List.of("up", "lit"));
    }

    Condition condition() {
        return oneIn(2) ? Condition.Free.UNKNOWN : new Condition.Flag(flag(), oneIn(2));
    }
}
