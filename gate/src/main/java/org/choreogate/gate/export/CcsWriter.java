package org.choreogate.gate.export;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.choreogate.checker.lts.Lts;

/**
 * CCS for the Concurrency Workbench of the New Century. A step of CCS has two parties and one of the model has any
 * number, so an arbiter asks each machine in turn whether it can take the step, may give up at any point, and then
 * shows the step and tells them all to take it. Asking changes nothing, so the result is weakly bisimilar to the model.
 */
final class CcsWriter {
    private static final String OR = "\n  + ";

    private final StringBuilder text;
    private final Words words;
    private final Exhibit exhibit;
    private final String prefix;
    private final String arbiter;
    private final String failed;
    private final List<List<String>> agents = new ArrayList<>();

    /** By machine and state, the summands. */
    private final List<List<List<String>>> choices = new ArrayList<>();

    private final List<String> channels = new ArrayList<>();

    private CcsWriter(StringBuilder text, Words words, Exhibit exhibit, String prefix) {
        this.text = text;
        this.words = words;
        this.exhibit = exhibit;
        this.prefix = prefix;
        arbiter = words.identifier(prefix + "ARBITER");
        failed = words.identifier(prefix + "FAILED");
        for (Exhibit.Part part : exhibit.parts()) {
            agents.add(IntStream.range(0, part.lts().states())
                    .mapToObj(state -> words.identifier(prefix + part.lts().name() + "_" + part.stateName(state)))
                    .toList());
            choices.add(Stream.<List<String>>generate(ArrayList::new)
                    .limit(part.lts().states())
                    .toList());
        }
    }

    static String write(List<Exhibit> exhibits) {
        StringBuilder text = new StringBuilder("* For the Concurrency Workbench of the New Century: cwb-nc ccs\n");
        Words words = new Words();
        exhibits.forEach(exhibit -> exhibit.steps().values().stream()
                .flatMap(label -> label.note().names().stream())
                .distinct()
                .forEach(words::reserve));
        for (int i = 0; i < exhibits.size(); i++) {
            new CcsWriter(text, words, exhibits.get(i), Words.prefix(i, exhibits.size())).write();
        }
        return text.toString();
    }

    private void write() {
        text.append('\n');
        comment("The arbiter of: " + exhibit.title());
        List<String> tries = exhibit.steps().values().stream().map(this::step).toList();
        define(arbiter, tries);
        define(failed, List.of("error." + failed));
        for (int part = 0; part < agents.size(); part++) {
            text.append('\n');
            comment(exhibit.parts().get(part).comment());
            for (int state = 0; state < agents.get(part).size(); state++) {
                comment(exhibit.parts().get(part).comments().get(state));
                define(agents.get(part).get(state), choices.get(part).get(state));
            }
        }
        String inner = words.identifier(prefix + "HANDSHAKES");
        String steps = words.identifier(prefix + exhibit.name() + "_STEPS");
        String sink = words.identifier(prefix + "SINK");
        text.append("\nset " + inner + " = {\n  " + String.join(",\n  ", channels) + "}\n\n");
        comment(exhibit.title() + ", with each inner step shown as the action step.");
        String all = Stream.concat(Stream.of(arbiter), agents.stream().map(states -> states.get(0)))
                .collect(Collectors.joining("\n  | "));
        define(steps, List.of("(" + all + ") \\ " + inner));
        comment("The same with those hidden.");
        define(sink, List.of("'step." + sink));
        define(words.identifier(prefix + exhibit.name()), List.of("(" + steps + " | " + sink + ") \\ {step}"));
    }

    /** Defines the agents that go on from the first question about a label, and returns that question. */
    private String step(Exhibit.Label label) {
        List<String> questions = new ArrayList<>();
        StringBuilder taking = new StringBuilder();
        List<String> names =
                label.note().isOverflow() ? List.of("overflow") : label.note().names();
        boolean fails = label.seats().stream().anyMatch(seat -> seat.moves().containsValue(Lts.ERROR));
        if (fails && label.seats().stream().noneMatch(CcsWriter::onlyFails)) {
            throw new IllegalStateException(label.text() + " fails in some states alone");
        }
        (names.isEmpty() ? List.of("step") : names)
                .forEach(name -> taking.append(name).append('.'));
        for (Exhibit.Seat seat : label.seats()) {
            String stem = label.text() + "_" + (questions.size() + 1);
            String can = channel("can_" + stem);
            String take = fails || seat.onlyTests() ? "" : channel("do_" + stem);
            questions.add(can);
            taking.append(take.isEmpty() ? "" : "'" + take + ".");
            List<String> states = agents.get(seat.part());
            seat.moves().forEach((from, to) -> {
                List<String> summands = choices.get(seat.part()).get(from);
                summands.add("'" + can + "." + states.get(from));
                if (!take.isEmpty()) {
                    summands.add(take + "." + states.get(to));
                }
            });
        }
        comment(label.note().words());
        String next = fails ? "error." + failed : taking + arbiter;
        for (int i = questions.size() - 1; i >= 0; i--) {
            String agent = words.identifier(prefix + "TRY_" + label.text() + "_" + (i + 1));
            text.append("proc " + agent + " = " + next + " + t." + arbiter + "\n");
            next = questions.get(i) + "." + agent;
        }
        return next;
    }

    private static boolean onlyFails(Exhibit.Seat seat) {
        return seat.moves().values().stream().allMatch(target -> target == Lts.ERROR);
    }

    private String channel(String wish) {
        channels.add(words.identifier(wish));
        return channels.get(channels.size() - 1);
    }

    private void define(String agent, List<String> summands) {
        text.append("proc " + agent + " =\n    " + (summands.isEmpty() ? "nil" : String.join(OR, summands)) + "\n");
    }

    /** The workbench reads ASCII. */
    private void comment(String comment) {
        if (!comment.isEmpty()) {
            text.append("* ");
            Words.line(comment)
                    .chars()
                    .forEach(unit -> text.append(unit < 127 ? Character.toString(unit) : "\\u%04x".formatted(unit)));
            text.append('\n');
        }
    }
}
