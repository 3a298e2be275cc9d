package org.choreogate.checker.analysis;

import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.lts.Network;

/** Networks that grow with a number. */
final class Models {
    private Models() {}

    /** The composite {@code ALL}. */
    static Network of(String text) {
        return new FspCompiler(FspParser.parse(text)).compile("ALL").settled();
    }

    /** Every other diner reaches for the forks in the other order, so there is no deadlock. */
    static Network diners(int count) {
        return of(
                """
                const N = %d
                LEFTY = (sit -> left.take -> right.take -> eat -> left.drop -> right.drop -> rise -> LEFTY).
                RIGHTY = (sit -> right.take -> left.take -> eat -> left.drop -> right.drop -> rise -> RIGHTY).
                FORK = (take -> drop -> FORK).
                ||SEAT(I=0) = if (I %% 2 == 0) then LEFTY else RIGHTY.
                ||ALL = forall [i:0..N-1] (at[i]:SEAT(i) || {at[i].left, at[(i + N - 1) %% N].right}::FORK).
                """
                        .formatted(count));
    }

    static Network server(int clients) {
        return of(
                """
                range Id = 1..%d
                CLIENT = (ask -> hear -> CLIENT).
                UP = (ask -> take -> UP).
                DOWN = (answer -> hear -> DOWN).
                SERVER = (c[i:Id].take -> c[i].answer -> SERVER).
                ||ALL = (SERVER || c[Id]:CLIENT || c[Id]:UP || c[Id]:DOWN).
                """
                        .formatted(clients));
    }

    /** Branches that each choose and loop with a partner, between a fork and a join. A partner may never come back. */
    static Network branches(int count, boolean mayHang) {
        return of(
                """
                range Id = 1..%d
                PARENT = (fork -> join -> OVER), OVER = (finished -> OVER).
                BRANCH = (fork -> ASK), ASK = (ask -> (yes -> DONE | no -> (retry -> ASK | quit -> DONE))),
                DONE = (join -> END).
                PARTNER = (ask -> (agree -> yes -> PARTNER | refuse -> no -> PARTNER | when (%d == 1) sulk -> STOP)).
                ||ALL = (PARENT || b[Id]:BRANCH || b[Id]:PARTNER) / {fork / b[Id].fork, join / b[Id].join}.
                """
                        .formatted(count, mayHang ? 1 : 0));
    }

    /** Any booking may fail, which stops the others and undoes those that are made. One undo may go wrong. */
    static Network saga(int count, int faultyUndo) {
        return of(
                """
                range Id = 1..%d
                PARENT = (fork -> (join -> OVER | raise[Id] -> stop -> join -> undo -> undone -> OVER)),
                OVER = (finished -> OVER).
                BRANCH(I=1) = (fork -> (book[I] -> (ok[I] -> IDLE | full[I] -> FAULT | stop -> IDLE) | stop -> IDLE)),
                FAULT = (raise[I] -> FAULT | stop -> IDLE), IDLE = (stop -> IDLE | join -> END).
                DESK(I=1) = (book[I] -> (accept[I] -> ok[I] -> DESK | reject[I] -> full[I] -> DESK)).
                UNDO(I=1) = (undo -> undone -> END | ok[I] -> undo -> cancel[I] -> CANCELLED),
                CANCELLED = (undone -> END | when (I == %d) twice[I] -> ERROR).
                ||ALL = (PARENT || forall [i:Id] (BRANCH(i) || DESK(i) || UNDO(i))).
                """
                        .formatted(count, faultyUndo));
    }
}
