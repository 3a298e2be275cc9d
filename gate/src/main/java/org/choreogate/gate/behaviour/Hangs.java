package org.choreogate.gate.behaviour;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Stake;
import org.choreogate.gate.result.Finding;
import org.choreogate.translator.Conversation;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.map.Wait;

/** Says who waits for whom. */
final class Hangs {
    private static final int MOST_NAMED = 4;

    private Hangs() {}

    static Story story(Standstill standstill, Standstill.Cause cause) {
        Composed model = standstill.model();
        Set<Integer> senders = cause.roots().stream()
                .flatMap(thread -> thread.awaited().senders().stream())
                .flatMap(machine -> model.component(machine).stream())
                .collect(Collectors.toSet());
        Set<String> partners = cause.roots().stream()
                .flatMap(thread -> thread.awaited().partners().stream())
                .collect(Collectors.toSet());
        return model.story(standstill.run())
                .of(
                        cause.roots().stream().map(Standstill.Stuck::component).toList(),
                        senders,
                        event -> event instanceof Meaning.Uncaught uncaught && partners.contains(uncaught.process()));
    }

    static Finding explain(Standstill standstill, Standstill.Cause cause, Story story) {
        Wait root = cause.roots().get(0).awaited();
        List<Wait> waits = Stream.concat(cause.roots().stream(), cause.dependents().stream())
                .map(Standstill.Stuck::awaited)
                .toList();
        List<String> parties = waits.stream()
                .limit(MOST_NAMED)
                .flatMap(wait -> Stream.concat(Stream.of(wait.process()), wait.partners().stream()))
                .toList();
        String subject = cause.roots().stream()
                .map(thread -> subject(thread.awaited()))
                .sorted()
                .collect(Collectors.joining("; "));
        if (root.kind() == Wait.Kind.REPEATED_REQUEST) {
            String message = root.process() + " can go on only by taking a second " + Phrases.or(root.operations())
                    + " from " + Phrases.or(root.partners()) + " while the first is unanswered";
            return story.finding("conflicting-request", message, root.position(), subject, parties)
                    .about(stakes(List.of(root), 1));
        }
        Set<String> waiting = waits.stream().map(Wait::process).collect(Collectors.toSet());
        if (cause.roots().size() == 1
                && waits.stream().allMatch(wait -> wait.kind() == Wait.Kind.SERVICE)
                && unanswered(standstill, waiting).isEmpty()) {
            return EndlessLoops.service(root.process(), root.position(), story);
        }
        StringBuilder message = new StringBuilder(describe(standstill, root));
        if (cause.roots().size() == 1) {
            message.append(reason(standstill, root, story));
        }
        for (int i = 1; i < Math.min(waits.size(), MOST_NAMED); i++) {
            message.append(i < cause.roots().size() ? ", while " : "; in turn ")
                    .append(describe(standstill, waits.get(i)));
            message.append(" (").append(Phrases.brief(waits.get(i).position())).append(')');
        }
        if (waits.size() > MOST_NAMED) {
            message.append("; ").append(waits.size() - MOST_NAMED).append(" more wait with them");
        }
        return story.finding("deadlock", message.toString(), root.position(), subject, parties)
                .about(Stream.concat(
                                stakes(waits, cause.roots().size()).stream(), unanswered(standstill, waiting).stream())
                        .distinct()
                        .toList());
    }

    /** Those who never get an answer from these processes, open clients too. */
    static List<Stake> unanswered(Standstill standstill, Set<String> processes) {
        return standstill.unanswered().stream()
                .filter(request -> processes.contains(request.process()))
                .map(request -> new Stake(request.partner(), request.process(), request.operation(), true, "", false))
                .toList();
    }

    /** A wait does not say which operation it awaits of which partner, so some stakes are about no real exchange. */
    private static List<Stake> stakes(List<Wait> waits, int causes) {
        List<Stake> stakes = new ArrayList<>();
        for (int i = 0; i < waits.size(); i++) {
            Wait wait = waits.get(i);
            for (String partner : wait.partners()) {
                for (String operation : wait.operations()) {
                    stakes.add(new Stake(
                            wait.process(), partner, operation, wait.call().isPresent(), "", i < causes));
                }
            }
        }
        return stakes;
    }

    private static String subject(Wait wait) {
        return wait.process() + " awaits " + wait.operations() + " of " + wait.partners();
    }

    static String describe(Standstill standstill, Wait wait) {
        String operations = Phrases.or(wait.operations());
        String partners = Phrases.or(wait.partners());
        if (wait.call().isEmpty()) {
            return wait.process() + " waits for " + operations + " from " + partners;
        }
        boolean untaken = wait.call()
                .get()
                .isWaitingAt(standstill.model().stateOf(wait.call().get().name(), standstill.run()));
        return wait.process() + " waits for " + partners + (untaken ? " to take its request " : " to reply to ")
                + operations;
    }

    private static String reason(Standstill standstill, Wait wait, Story story) {
        if (wait.kind() == Wait.Kind.BARRED_MESSAGE) {
            return ", which an adaptation keeps from coming";
        }
        if (wait.suppliers().isEmpty()) {
            return wait.call().isEmpty() ? ", which never sends it" : ", but nothing starts an instance of it";
        }
        if (wait.suppliers().stream().anyMatch(standstill::exists)) {
            return ", which never does its part";
        }
        Optional<Meaning.Uncaught> fault = story.all(Meaning.Uncaught.class).stream()
                .filter(uncaught -> wait.partners().contains(uncaught.process()))
                .findFirst();
        if (fault.isPresent()) {
            return ", but " + fault.get().process() + " has ended with "
                    + Phrases.fault(fault.get().fault());
        }
        return ", but " + Phrases.or(wait.partners())
                + (hasRun(standstill, wait.partners()) ? " has ended" : " was never started");
    }

    /** A party without a start activity is there from the beginning. */
    private static boolean hasRun(Standstill standstill, List<String> parties) {
        Set<String> starts = standstill.model().map().starts().entrySet().stream()
                .filter(entry -> parties.contains(entry.getKey().toString()))
                .flatMap(entry -> entry.getValue().stream())
                .collect(Collectors.toSet());
        return starts.isEmpty() || standstill.run().labels().stream().anyMatch(starts::contains);
    }

    /** No thread waits for a message, so threads of one instance wait for each other. */
    static Finding unexplained(Standstill standstill) {
        Conversation conversation = standstill.model().conversation();
        BpelProcess process = conversation.map().instances().entrySet().stream()
                .filter(entry -> standstill.exists(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(conversation.entries().outlines().get(0).process());
        String message = process
                + " cannot complete, although it waits for no message: its activities wait for each other's links or isolated scopes";
        return standstill
                .model()
                .story(standstill.run())
                .whole()
                .finding(
                        "deadlock",
                        message,
                        process.position(),
                        process + " cannot complete",
                        List.of(process.toString()));
    }
}
