package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.model.Message;
import org.choreogate.connector.Cell;
import org.choreogate.translator.map.Meaning;

/** The callbacks that an instance owes to the open clients that have started it. */
final class Callbacks {
    private final Instance instance;
    private final Map<String, Debt> debts = new LinkedHashMap<>();

    /** Whether a callback is owed on a link, and the messages that start the debt. */
    private record Debt(Cell<Boolean> owed, List<Message> causes) {}

    Callbacks(Instance instance) {
        this.instance = instance;
    }

    /** Notes that an open client has started the instance on a link on which it may be called back. */
    void owe(String label, Message start) {
        debt(start.partnerLink()).ifPresent(debt -> {
            debt.owed().set(label, true);
            debt.causes().add(start);
        });
    }

    /** Makes the label end a debt on the link, and tells whether there can be one. */
    boolean settle(String label, String link) {
        Optional<Debt> debt = debt(link);
        debt.ifPresent(found -> found.owed().reset(label));
        return debt.isPresent();
    }

    private Optional<Debt> debt(String link) {
        if (!instance.starts.isEntry() || !instance.outline.invokesOn(link) || !instance.outline.startsOn(link)) {
            return Optional.empty();
        }
        return Optional.of(debts.computeIfAbsent(
                link,
                key -> new Debt(
                        instance.lastingCell("CALLBACK", "Whether " + link + " is still to be called back.", false),
                        new ArrayList<>())));
    }

    void checkAt(int ending) {
        for (Debt debt : debts.values()) {
            if (!debt.causes().isEmpty()) {
                String label = instance.lifecycle.main.edge(ending, "silent", ending);
                debt.owed().require(label, true);
                instance.alert(
                        label, Meaning.Problem.MISSING_CALLBACK, debt.causes().get(0), Optional.empty());
            }
        }
    }
}
