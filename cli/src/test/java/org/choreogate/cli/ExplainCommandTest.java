package org.choreogate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.choreogate.gate.rules.Rules;
import org.junit.jupiter.api.Test;

class ExplainCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void aRuleIsExplainedWithAnExampleAndARemedy() throws InterruptedException {
        assertThat(run("explain", "deadlock")).isZero();
        assertThat(out.toString()).contains("deadlock (error)", "Example:", "To mend it:");
    }

    @Test
    void anUnknownNameIsRefusedWithTheNearestOne() throws InterruptedException {
        assertThat(run("explain", "mising-reply")).isEqualTo(2);
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("no rule is named mising-reply; the nearest is missing-reply");
    }

    @Test
    void withoutANameAllRulesAreListed() throws InterruptedException {
        assertThat(run("explain")).isZero();
        assertThat(out.toString().lines().map(line -> line.substring(0, line.indexOf(' '))))
                .containsExactlyElementsOf(Rules.ids());
    }

    private int run(String... arguments) throws InterruptedException {
        return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
