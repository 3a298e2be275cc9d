package org.choreogate.bpel.rules.process;

import java.util.List;
import org.choreogate.bpel.model.Diagnostic;
import org.choreogate.bpel.source.ProcessSource;

/** Applies the static rules of WS-BPEL 2.0, and the XML schema of the process's dialect. */
public final class StaticRules {
    private StaticRules() {}

    /** Starts what {@link #check} would otherwise wait for on its first call. */
    public static void prepare() {
        GrammarRule.prepare();
    }

    /** A fault in a shared WSDL document gives equal diagnostics for all processes that import it. */
    public static List<Diagnostic> check(ProcessSource source) {
        Inspection process = new Inspection(source);
        References references = new References(process);
        Properties properties = new Properties(process, references);
        new ImportRules(process).check();
        new WsdlRules(process).check();
        new DeclarationRules(process, references).check();
        new MessageRules(process, references).check();
        new CorrelationRules(process, references, properties).check();
        new AssignRules(process, references, properties).check();
        new ExpressionRules(process, references, properties).check();
        new HandlerRules(process).check();
        List<LinkRules.Link> links = new LinkRules(process).check();
        new OrderRules(process, links).check();
        new GrammarRule(process).check();
        return process.diagnostics();
    }
}
