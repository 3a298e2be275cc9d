package org.choreogate.cli;

import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.choreogate.gate.rules.RuleText;
import org.choreogate.gate.rules.RuleTexts;
import org.choreogate.gate.rules.Rules;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Say what a rule means, with an example and how to mend it.",
        footer = {"", "Examples:", "  choreogate explain deadlock", "  choreogate explain SA00023"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExplainCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "RULE", arity = "0..1", description = "A rule's name. Without one, all rules are listed.")
    @Nullable
    String rule;

    @Override
    public Integer call() {
        PrintWriter out = command.commandLine().getOut();
        if (rule == null) {
            for (RuleText text : RuleTexts.all()) {
                out.printf(
                        "%-21s %-8s %s%n",
                        text.id(),
                        Rules.severity(text.id()).label(),
                        text.summary().replace("`", ""));
            }
            return 0;
        }
        Optional<RuleText> text = RuleTexts.named(rule);
        if (text.isEmpty()) {
            return Main.refuse(
                    command.commandLine().getErr(),
                    "no rule is named " + rule + "; the nearest is " + RuleTexts.nearest(rule));
        }
        text.get().plain().lines().forEach(out::println);
        return 0;
    }
}
