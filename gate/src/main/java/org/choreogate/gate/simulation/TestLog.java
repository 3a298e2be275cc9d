package org.choreogate.gate.simulation;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.simulation.run.Coverage;
import org.choreogate.gate.simulation.run.Planner;
import org.choreogate.gate.simulation.soap.Script;

/** Writes a few conversations that cover every message transition, as recorded traffic. */
public final class TestLog {
    private TestLog() {}

    public static Account write(Subject subject, long seed, Writer log, Limits limits)
            throws IOException, UnusableInputException {
        Account account = new Account(subject);
        Coverage coverage = new Coverage();
        Scripts scripts = new Scripts(subject, seed, account, limits);
        int number = 0;
        for (Planner.Plan plan : Planner.plan(subject.stages(), coverage, limits, account::addUnfinished)) {
            Script script = scripts.write(plan.moves(), ++number, log);
            script.unwritten().forEach(coverage::uncover);
            account.add(new Account.Episode(
                    title(number, plan),
                    Account.Episode.happenings(plan.moves()),
                    false,
                    plan.isComplete() ? "is complete" : "stops short of an end",
                    List.of(),
                    script.assumptions()));
        }
        if (coverage.covered() == 0 && !coverage.gaps().isEmpty()) {
            account.addUnfinished("not one message of the tests could be written");
        }
        account.setCoverage(coverage);
        return account;
    }

    static String title(int number, Planner.Plan plan) {
        return "Test " + number + " of " + plan.stage().name();
    }
}
