package org.choreogate.conformance.contract;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The state of a conversation's contracts. It is immutable. */
public final class Ledger {
    /** Of a conversation that is seen from its start. */
    public static final Ledger FRESH = new Ledger(Map.of(), true);
    /** Of a conversation whose earlier calls are not known. Clauses about its state are neither kept nor broken. */
    public static final Ledger UNKNOWN = new Ledger(Map.of(), false);

    final Map<String, Account> accounts;
    final boolean fresh;

    /** A ledger as it is stored: for each contract and state, type and text of each item in turn. */
    public record Saved(Map<String, List<@Nullable List<String>>> values, List<String> broken, boolean fresh) {}

    Ledger(Map<String, Account> accounts, boolean fresh) {
        this.accounts = accounts;
        this.fresh = fresh;
    }

    Ledger with(String contract, Account account) {
        if (accounts.get(contract) == account) {
            return this;
        }
        Map<String, Account> changed = new HashMap<>(accounts);
        changed.put(contract, account);
        return new Ledger(Map.copyOf(changed), fresh);
    }

    /** Whether the conversation was not seen from its start, or has lost track of its state. */
    public boolean isUnknown() {
        return !fresh;
    }

    /** Of two parts of one conversation. */
    public Ledger merge(Ledger other) {
        return other == FRESH ? this : this == FRESH ? other : UNKNOWN;
    }

    public Saved save() {
        Map<String, List<@Nullable List<String>>> values = new TreeMap<>();
        accounts.forEach((contract, account) -> values.put(contract, account.save()));
        return new Saved(
                values,
                values.keySet().stream()
                        .filter(contract -> Objects.requireNonNull(accounts.get(contract)).broken)
                        .toList(),
                fresh);
    }

    public static Ledger restore(Saved saved) {
        Ledger ledger = saved.fresh() ? FRESH : UNKNOWN;
        for (Map.Entry<String, List<@Nullable List<String>>> entry :
                saved.values().entrySet()) {
            ledger = ledger.with(
                    entry.getKey(),
                    Account.restore(entry.getValue(), saved.broken().contains(entry.getKey())));
        }
        return ledger;
    }
}
