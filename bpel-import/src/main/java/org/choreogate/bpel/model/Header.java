package org.choreogate.bpel.model;

import java.util.List;
import java.util.Optional;

/**
 * What every activity has.
 *
 * @param joinCondition over link names; if empty, one true link is enough
 * @param suppressJoinFailure the value in force here, inherited or not
 */
public record Header(
        Optional<String> name,
        Position position,
        List<String> targets,
        Optional<Expression> joinCondition,
        boolean suppressJoinFailure,
        List<LinkSource> sources) {
    /** Names woven advice that follows a receive, but really runs in the proxy, and so takes none of the instance's time. */
    public static final String ADVICE_ON_ARRIVAL = "the advice on its message";

    /** Names an assign of woven advice. It stands for no work of the engine, so it cannot fail. */
    public static final String ADVICE_BOOKKEEPING = "what advice knows of the message";

    public Header {
        targets = List.copyOf(targets);
        sources = List.copyOf(sources);
    }

    /** The header of an activity without name or links. */
    public static Header at(Position position) {
        return new Header(Optional.empty(), position, List.of(), Optional.empty(), true, List.of());
    }

    public record LinkSource(String link, Optional<Expression> condition) {}
}
