package org.choreogate.checker.analysis;

/** Several lists over one range of numbers, each with its latest member first. A number is in at most one list. */
final class RecencyLists {
    static final int NONE = -1;

    private final int members;

    /** Rings; each list's ring passes through a sentinel that is numbered after the members. */
    private final int[] next;

    private final int[] previous;

    RecencyLists(int members, int lists) {
        this.members = members;
        next = new int[members + lists];
        for (int node = 0; node < next.length; node++) {
            next[node] = node;
        }
        previous = next.clone();
    }

    int first(int list) {
        return after(members + list);
    }

    int after(int member) {
        return next[member] < members ? next[member] : NONE;
    }

    void addFirst(int list, int member) {
        insert(members + list, member);
    }

    void addLast(int list, int member) {
        insert(previous[members + list], member);
    }

    /** Does nothing if the number is in no list. */
    void remove(int member) {
        next[previous[member]] = next[member];
        previous[next[member]] = previous[member];
        next[member] = member;
        previous[member] = member;
    }

    private void insert(int before, int member) {
        next[member] = next[before];
        previous[member] = before;
        previous[next[before]] = member;
        next[before] = member;
    }
}
