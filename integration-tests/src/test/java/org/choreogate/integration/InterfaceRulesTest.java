package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.choreogate.gate.result.Finding;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;

/** The depot is deployed from a folder of its own, with its own copies of the WSDL files, which then drift. */
class InterfaceRulesTest extends Scenario {
    private static final Act COUNTING = sequence(receive("shop", "count"), reply("shop", "count"));

    private Set<String> rulesWithDepotOf(Act depot) throws IOException {
        deployApart("shop", "depot", shopAndDepot(call("depot", "count"), COUNTING));
        deployApart("depot", "shop", shopAndDepot(EMPTY, depot));
        return Checks.rules(Checks.check(folder));
    }

    private void deployApart(String process, String other, Composition composition) throws IOException {
        Path home = composition.writeTo(folder.resolve(process));
        Files.delete(home.resolve(other + ".bpel"));
        String descriptor = Files.readString(home.resolve("deploy.xml"));
        Files.writeString(
                home.resolve("deploy.xml"),
                descriptor.replaceFirst("(?s)<process name='own:" + other + "'>.*?</process>", ""));
    }

    @Test
    void equalCopiesFit() throws IOException {
        assertThat(rulesWithDepotOf(COUNTING)).isEmpty();
    }

    @Test
    void theProviderHasDroppedTheOperation() throws IOException {
        assertThat(rulesWithDepotOf(EMPTY)).containsExactly("unknown-operation");
    }

    @Test
    void theProviderHasMadeTheOperationOneWay() throws IOException {
        assertThat(rulesWithDepotOf(receive("shop", "count"))).containsExactly("pattern-mismatch");
    }

    @Test
    void theProviderHasAddedAFault() throws IOException {
        Act answer = perhaps(reply("shop", "count"), refuse("shop", "count", "closed"));

        assertThat(rulesWithDepotOf(sequence(receive("shop", "count"), answer))).contains("undeclared-fault");
    }

    @Test
    void theProviderHasNarrowedAPart() throws IOException {
        assertThat(rulesWithDepotOf(COUNTING)).isEmpty();
        assertThat(rulesAfterEdit("depot/messages.wsdl", "name='text' type='xs:string'", "name='text' type='xs:int'"))
                .containsExactly("message-mismatch");
    }

    @Test
    void theProviderDeclaresTheOperationAndNeverReceivesIt() throws IOException {
        assertThat(rules(shopAndDepot(call("depot", "count"), EMPTY))).containsExactly("never-received");
    }

    @Test
    void aReceiveWithoutACorrelationSetIsNoted() throws IOException {
        shopAndDepot(send("depot", "item"), receive("shop", "item")).writeTo(folder);
        Checks.edit(
                folder.resolve("depot.bpel"),
                "<correlations><correlation set='conversation' initiate='no'/></correlations>",
                "");

        assertThat(Checks.check(folder).findings()).map(Finding::rule).containsExactly("uncorrelated-receive");
    }
}
