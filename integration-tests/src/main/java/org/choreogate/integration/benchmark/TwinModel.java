package org.choreogate.integration.benchmark;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A model of any size in both FSP and Promela, with the same reachable graph and no deadlock. */
public enum TwinModel {
    /** Dining philosophers, of whom every other one takes the forks in the other order. */
    PHIL,
    /** Callers that each make one call of their own partner, through a request port and a reply port. */
    HUB,
    /** Clients that call one server for ever, each through its own two ports. */
    SERVER;

    private static final String PORTS =
            """
            REQUESTS = (ask -> take -> REQUESTS).
            REPLIES = (answer -> hear -> REPLIES).
            """;

    public String fsp(int size) {
        return "const N = " + size + "\nrange Id = 0..N-1\n"
                + switch (this) {
                    case PHIL ->
                        """
                    LEFTY = (sit -> left.take -> right.take -> eat -> left.drop -> right.drop -> rise -> LEFTY).
                    RIGHTY = (sit -> right.take -> left.take -> eat -> left.drop -> right.drop -> rise -> RIGHTY).
                    FORK = (take -> drop -> FORK).
                    ||ALL = forall [i:Id] ((if (i % 2 == 0) then at[i]:LEFTY else at[i]:RIGHTY)
                                           || {at[i].left, at[(i + N - 1) % N].right}::FORK).
                    """;
                    case HUB ->
                        PORTS
                                + """
                    CALLER = (ask -> hear -> END).
                    PARTNER = (take -> answer -> END).
                    ||ALL = forall [i:Id] (c[i]:CALLER || c[i]:REQUESTS || c[i]:REPLIES || c[i]:PARTNER).
                    """;
                    case SERVER ->
                        PORTS
                                + """
                    CLIENT = (ask -> hear -> CLIENT).
                    SERVER = (c[i:Id].take -> c[i].answer -> SERVER).
                    ||ALL = (SERVER || forall [i:Id] (c[i]:CLIENT || c[i]:REQUESTS || c[i]:REPLIES)).
                    """;
                };
    }

    /** With SPIN's own channels and bits, so that SPIN runs at its best. */
    public String promela(int size) {
        String ports = each(size, i -> "chan up# = [1] of {bit}; chan down# = [1] of {bit};\n");
        return switch (this) {
            case PHIL ->
                each(size, i -> "bit fork#;\n")
                        + each(size, i -> philosopher("fork#", "fork" + (i + 1) % size, i % 2 == 0));
            case HUB ->
                ports
                        + each(
                                size,
                                i ->
                                        """
                    active proctype Caller#() { up#!1; down#?1; end: false }
                    active proctype Partner#() { up#?1; down#!1; end: false }
                    """);
            case SERVER ->
                ports
                        + each(size, i -> "active proctype Client#() { do :: up#!1; down#?1 od }\n")
                        + "active proctype Server() { do\n" + each(size, i -> ":: up#?1 -> down#!1\n") + "od }\n";
        };
    }

    private static String philosopher(String left, String right, boolean leftFirst) {
        return """
                active proctype Philosopher#() { do
                :: printf("sit"); d_step { !%1$s -> %1$s = 1 }; d_step { !%2$s -> %2$s = 1 };
                   printf("eat"); %3$s = 0; %4$s = 0; printf("rise")
                od }
                """
                .formatted(leftFirst ? left : right, leftFirst ? right : left, left, right);
    }

    /** The texts for each number, which stands in place of {@code #}. */
    private static String each(int size, IntFunction<String> text) {
        return IntStream.range(0, size)
                .mapToObj(i -> text.apply(i).replace("#", "" + i))
                .collect(Collectors.joining());
    }
}
