package org.choreogate.integration.live;

import java.util.concurrent.atomic.AtomicInteger;

/** Echoes each entry. It keeps no order of its own, and miscounts when it opens an account with one amount. */
public final class Books implements Ledger {
    static final int MISCOUNTED = 13;

    final AtomicInteger settlements = new AtomicInteger();

    @Override
    public Entry open(Entry entry) throws Refused {
        if (entry.amount < 0) {
            throw new Refused("no debts", entry);
        }
        if (entry.amount == MISCOUNTED) {
            entry.amount++;
        }
        return entry;
    }

    @Override
    public void note(Entry entry) {}

    @Override
    public Entry settle(Entry entry) {
        settlements.incrementAndGet();
        return entry;
    }
}
