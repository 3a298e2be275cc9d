package org.choreogate.gate.simulation;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.monitor.MonitorExport;
import org.choreogate.gate.simulation.run.Move;
import org.choreogate.gate.simulation.soap.Catalogue;
import org.choreogate.gate.simulation.soap.ContractFitter;
import org.choreogate.gate.simulation.soap.Keys;
import org.choreogate.gate.simulation.soap.Script;
import org.choreogate.gate.simulation.soap.Transcript;

/** Gives the runs of one simulation their messages. */
final class Scripts {
    final Catalogue catalogue;

    private final Keys.Source keys;
    private final Account account;
    private final Optional<ContractFitter> fitter;
    private long lines;

    Scripts(Subject subject, long seed, Account account, Limits limits) throws UnusableInputException {
        this.account = account;
        catalogue = new Catalogue(subject.deployment());
        keys = new Keys.Source(seed);
        fitter = subject.deployment().origins().contracts().isEmpty()
                ? Optional.empty()
                : Optional.of(new ContractFitter(
                        MonitorExport.of(subject.deployment(), limits).model()));
    }

    Keys nextKeys() {
        return keys.next();
    }

    Script script(List<Move> run, int number, Keys values) {
        Script script = new Script(run, catalogue, values);
        script.remarks().forEach(account::addRemark);
        fitter.flatMap(contracts -> contracts.fit(script))
                .ifPresent(breach -> account.addRemark(
                        "no values were found with which conversation " + number + " keeps the contracts: " + breach));
        return script;
    }

    Script write(List<Move> run, int number, Writer log) throws IOException {
        Script script = script(run, number, keys.next());
        lines += new Transcript(script).write(number, lines, log);
        return script;
    }
}
