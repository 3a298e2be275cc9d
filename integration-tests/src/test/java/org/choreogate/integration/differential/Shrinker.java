package org.choreogate.integration.differential;

import static org.choreogate.integration.builder.Acts.EMPTY;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Terms;

/** Makes a composition smaller for as long as it keeps some quality. */
final class Shrinker {
    private Shrinker() {}

    static Composition shrink(Composition composition, Predicate<Composition> keeps) {
        Composition smallest = composition;
        for (Composition before = null; before != smallest; ) {
            before = smallest;
            for (String process : composition.processes().keySet()) {
                for (int i = 0; i < Terms.all(smallest.processes().get(process)).size(); i++) {
                    smallest = candidates(smallest, process, i)
                            .filter(keeps)
                            .findFirst()
                            .orElse(smallest);
                }
            }
        }
        return smallest;
    }

    private static Stream<Composition> candidates(Composition composition, String process, int index) {
        Act body = composition.processes().get(process);
        return smaller(Terms.all(body).get(index)).stream()
                .map(simpler -> withoutLooseLinks(Terms.replace(body, index, act -> simpler)))
                .filter(simpler -> !simpler.equals(body) && startsAlike(simpler, body))
                .map(simpler -> composition.copy().process(process, simpler));
    }

    private static boolean startsAlike(Act one, Act other) {
        return Terms.all(one, Act.Receive.class).stream()
                .filter(Act.Receive::starts)
                .findFirst()
                .equals(Terms.all(other, Act.Receive.class).stream().findFirst());
    }

    private static List<Act> smaller(Act act) {
        List<Act> smaller = new ArrayList<>(List.of(EMPTY));
        smaller.addAll(Terms.children(act));
        if (act instanceof Act.Sequence sequence && sequence.steps().size() > 2) {
            withoutOne(sequence.steps()).forEach(steps -> smaller.add(new Act.Sequence(steps)));
        } else if (act instanceof Act.Flow flow) {
            withoutOne(flow.links()).forEach(links -> smaller.add(new Act.Flow(links, flow.branches())));
            if (flow.branches().size() > 2) {
                withoutOne(flow.branches()).forEach(rest -> smaller.add(new Act.Flow(flow.links(), rest)));
            }
        } else if (act instanceof Act.Scope scope) {
            Optional<Act> none = Optional.empty();
            withoutOne(scope.catches())
                    .forEach(rest -> smaller.add(handling(scope, rest, scope.compensation(), scope.termination())));
            smaller.add(handling(scope, scope.catches(), none, scope.termination()));
            smaller.add(handling(scope, scope.catches(), scope.compensation(), none));
        }
        return smaller;
    }

    private static Act handling(
            Act.Scope scope, List<Act.Catch> catches, Optional<Act> compensation, Optional<Act> termination) {
        return new Act.Scope(
                scope.name(), scope.body(), catches, compensation, termination, scope.events(), scope.alarm());
    }

    private static <T> Stream<List<T>> withoutOne(List<T> items) {
        return IntStream.range(0, items.size()).mapToObj(i -> {
            List<T> rest = new ArrayList<>(items);
            rest.remove(i);
            return rest;
        });
    }

    private static Act withoutLooseLinks(Act process) {
        List<Act.Linked> ends = Terms.all(process, Act.Linked.class);
        Set<String> whole = Terms.all(process, Act.Flow.class).stream()
                .flatMap(flow -> flow.links().stream())
                .filter(link -> ends.stream().anyMatch(end -> end.targets().contains(link)))
                .filter(link -> ends.stream()
                        .flatMap(end -> end.sources().stream())
                        .anyMatch(source -> source.link().equals(link)))
                .collect(Collectors.toSet());
        return keeping(whole, process);
    }

    private static Act keeping(Set<String> links, Act term) {
        Act act = Terms.map(term, child -> keeping(links, child));
        if (act instanceof Act.Flow flow) {
            return new Act.Flow(flow.links().stream().filter(links::contains).toList(), flow.branches());
        }
        if (act instanceof Act.Linked end) {
            List<String> targets =
                    end.targets().stream().filter(links::contains).toList();
            List<Act.Source> sources = end.sources().stream()
                    .filter(source -> links.contains(source.link()))
                    .toList();
            return targets.isEmpty() && sources.isEmpty()
                    ? end.body()
                    : new Act.Linked(end.body(), targets, end.needsAll(), end.strict(), sources);
        }
        return act;
    }
}
