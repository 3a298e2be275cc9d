package org.choreogate.gate.fsp;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.syntax.Definition;
import org.choreogate.checker.fsp.syntax.FspException;
import org.choreogate.checker.lts.Network;
import org.choreogate.checker.promela.PromelaWriter;

/**
 * FSP as Promela. SPIN picks among the targets, so it finds a deadlock or an error if any of them has one.
 *
 * @param target the process to export; without one, those that {@link FspCheck} would check
 */
public record PromelaExport(String input, Optional<String> target, Limits limits) {
    /** Of the FSP file that the input names. */
    public String ofFile() throws UnusableInputException {
        return write(() -> FspFile.read(input, limits));
    }

    /** Of the FSP that the input was translated to. */
    public String ofText(String fsp) throws UnusableInputException {
        return write(() -> FspFile.parse(input, fsp, limits));
    }

    private String write(Supplier<FspFile> source) throws UnusableInputException {
        try {
            FspFile file = source.get();
            Map<String, Network> networks = new LinkedHashMap<>();
            for (Definition.Behaviour process : file.targets(target)) {
                networks.put(
                        process.name(), file.compiler().compile(process.name()).settled());
            }
            return PromelaWriter.write(networks);
        } catch (FspException e) {
            throw new UnusableInputException(e.describe(input));
        }
    }
}
