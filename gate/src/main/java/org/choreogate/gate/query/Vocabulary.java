package org.choreogate.gate.query;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.choreogate.bpel.model.Spelling;
import org.choreogate.checker.ctl.Ctl;
import org.choreogate.checker.ctl.CtlException;
import org.choreogate.checker.ctl.CtlParser;
import org.choreogate.gate.behaviour.Phrases;
import org.choreogate.gate.report.PlainText;

/** The names that a query may use. Each has a full form, which is its atom, and may have shorter ones. */
final class Vocabulary {
    static final String COMPLETED = "completed";
    static final String SERVING = "serving";
    static final String UNCAUGHT = "uncaught";

    private static final int SUGGESTIONS = 3;

    /** What each full name stands for, in the order of the listing. */
    private final Map<String, String> meanings = new LinkedHashMap<>();

    private final Map<String, Set<String>> shortForms = new HashMap<>();

    Vocabulary() {
        add(COMPLETED, "the conversation has completed");
        add(Ctl.DEADLOCK, "it has not, and someone waits for good");
    }

    void add(String name, String meaning, String... shorter) {
        meanings.putIfAbsent(name, meaning);
        for (String form : shorter) {
            shortForms.computeIfAbsent(form, key -> new TreeSet<>()).add(name);
        }
    }

    /** @throws CtlException if the name stands for nothing, or for several things */
    String atom(String name) {
        Set<String> full = meanings.containsKey(name) ? Set.of(name) : shortForms.getOrDefault(name, Set.of());
        if (full.size() == 1) {
            return full.iterator().next();
        }
        throw new CtlException(
                full.isEmpty()
                        ? "there is no action, activity or state label " + CtlParser.quote(name) + "; did you mean "
                                + either(suggestions(name)) + "? query --names lists all"
                        : CtlParser.quote(name) + " may mean " + either(full) + "; write one of those");
    }

    /** Names that hold the typed one go first, as an action's holds its operation. */
    private List<String> suggestions(String name) {
        String typed = name.toLowerCase(Locale.ROOT);
        List<String> holding = meanings.keySet().stream()
                .filter(known -> known.toLowerCase(Locale.ROOT).contains(typed))
                .limit(SUGGESTIONS)
                .toList();
        if (!holding.isEmpty()) {
            return holding;
        }
        Set<String> forms = new TreeSet<>(meanings.keySet());
        forms.addAll(shortForms.keySet());
        String nearest = Spelling.nearest(name, forms).orElseThrow();
        return meanings.containsKey(nearest)
                ? List.of(nearest)
                : List.copyOf(shortForms.getOrDefault(nearest, Set.of()));
    }

    private static String either(Collection<String> names) {
        return Phrases.or(names.stream().map(CtlParser::quote).toList());
    }

    /** One line for each name, as it must be typed. */
    List<String> lines() {
        return meanings.entrySet().stream()
                .map(entry -> PlainText.of("%-44s %s".formatted(CtlParser.quote(entry.getKey()), entry.getValue())))
                .toList();
    }
}
