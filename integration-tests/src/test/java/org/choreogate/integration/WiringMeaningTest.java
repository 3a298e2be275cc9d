package org.choreogate.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.EXIT;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.is;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pick;
import static org.choreogate.integration.builder.Acts.raise;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.choreogate.gate.result.Connection;
import org.choreogate.gate.result.Result;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;

/** Who talks to whom: wiring, open partners, conversations and ports. */
class WiringMeaningTest extends Scenario {
    private static final Composition CROSSED = shopAndDepot(
            sequence(receive("depot", "ready"), send("depot", "go")),
            sequence(receive("shop", "go"), send("shop", "ready")));

    @Test
    void withoutADescriptorPartnerLinkTypesDoTheWiring() throws IOException {
        Files.delete(CROSSED.writeTo(folder).resolve("deploy.xml"));

        Result result = Checks.check(folder);

        assertThat(result.stats().wires()).isEqualTo(2);
        assertThat(Checks.rules(result)).containsExactly("deadlock");
    }

    @Test
    void aLinkThatSeveralProcessesMatchIsLeftOpenWithAWarning() throws IOException {
        Files.delete(shopAndDepot(EMPTY, EMPTY).writeTo(folder).resolve("deploy.xml"));
        Files.copy(folder.resolve("depot.bpel"), folder.resolve("twin.bpel"));

        assertThat(rulesAfterEdit("twin.bpel", "<process name='depot'", "<process name='twin'"))
                .containsExactly("ambiguous-wiring");
        assertThat(Checks.check(folder).connections()).contains(new Connection("shop", "depot", List.of()));
    }

    @Test
    void anImportThatCannotBeFoundIsAWarningAndTheCheckGoesOn() throws IOException {
        Files.delete(CROSSED.writeTo(folder).resolve("client-shop.wsdl"));

        assertThat(Checks.rules(Checks.check(folder))).containsExactly("deadlock", "unresolved-import");
    }

    @Test
    void anOpenClientSendsWhateverIsAwaited() throws IOException {
        assertThat(rules(shop(receive("client", "more"), pick(on("client", "yes", EMPTY), on("client", "no", EMPTY)))))
                .isEmpty();
        assertThat(rules(shop(pick(on("client", "yes", EMPTY), on("client", "no", EXIT)))))
                .containsExactly("missing-reply");
    }

    @Test
    void anOpenClientRepeatsAnUnansweredRequestOnlyIfNothingElseCanHappen() throws IOException {
        Act take = receive("client", "ask");
        Act answer = reply("client", "ask");

        assertThat(rules(shop(take, flow(answer, sequence(take, answer))))).isEmpty();
        assertThat(rules(shop(take, take, answer, answer))).containsExactly("conflicting-request");
    }

    @Test
    void anOpenProviderMayAnswerWithAnyFaultThatItDeclares() throws IOException {
        assertThat(rules(shop(call("bank", "pay")))).isEmpty();
        assertThat(rules(shop(call("bank", "pay")).declare("shop", "bank", "pay", "declined")))
                .containsExactly("unhandled-fault");
    }

    @Test
    void anAbstractProcessStandsInForAPartner() throws IOException {
        CROSSED.writeTo(folder);

        assertThat(rulesAfterEdit(
                        "depot.bpel",
                        "xmlns='http://docs.oasis-open.org/wsbpel/2.0/process/executable'",
                        "xmlns='http://docs.oasis-open.org/wsbpel/2.0/process/abstract' abstractProcessProfile="
                                + "'http://docs.oasis-open.org/wsbpel/2.0/process/abstract/simple-template/2006/08'"))
                .containsExactly("deadlock");
    }

    @Test
    void eachStartMessageMakesAnInstanceAndEachCallbackFindsItsOwn() throws IOException {
        Act asking = sequence(send("depot", "fetch"), receive("depot", "fetched"));

        assertThat(rules(
                        shop(asking, asking, asking).process("depot", start("shop", "fetch"), send("shop", "fetched"))))
                .isEmpty();
    }

    @Test
    void aReplyReachesTheBranchThatCalled() throws IOException {
        Act asking = call("depot", "count");

        assertThat(rules(shop(flow(asking, asking, asking))
                        .process("depot", start("shop", "count"), reply("shop", "count"))))
                .isEmpty();
    }

    @Test
    void aRunningInstanceThatWaitsForAStartMessageGetsIt() throws IOException {
        Act depot = sequence(start("shop", "add"), reply("shop", "add"), receive("shop", "add"), reply("shop", "add"));

        assertThat(rules(shop(call("depot", "add"), call("depot", "add")).process("depot", depot)))
                .isEmpty();
    }

    @Test
    void entriesAreJoinedWhereOneSendsToAnInstanceThatTheOtherStarts() throws IOException {
        Composition joined = shop(call("market", "offer"))
                .process("buyer", forClient(call("market", "bid")))
                .process(
                        "market",
                        start("shop", "offer"),
                        receive("buyer", "bid"),
                        reply("shop", "offer"),
                        reply("buyer", "bid"));

        assertThat(rules(joined)).isEmpty();
        assertThat(rules(joined.process("buyer", forClient(perhaps(call("market", "bid"), EMPTY)))))
                .containsExactly("deadlock");
    }

    @Test
    void aProcessThatNoRunStartsIsCheckedAlone() throws IOException {
        Composition unused = shop(new Act.If(is("never"), call("depot", "count"), EMPTY))
                .process("depot", start("shop", "count"), perhaps(reply("shop", "count"), EMPTY));

        assertThat(rules(unused)).containsExactly("missing-reply");
    }

    @Test
    void aPortHoldsAsManyMessagesAsTheCompositionNeeds() throws IOException {
        Act sending = new Act.ForEach(7, false, scope(send("depot", "item")));
        Act taking = new Act.ForEach(7, false, scope(receive("shop", "item")));

        assertThat(rules(shopAndDepot(sequence(sending, send("depot", "go")), sequence(receive("shop", "go"), taking))))
                .isEmpty();
    }

    @Test
    void aCallerWaitsForItsReplySoTheOrderOfCallsMatters() throws IOException {
        Act depot =
                sequence(receive("shop", "two"), reply("shop", "two"), receive("shop", "one"), reply("shop", "one"));

        assertThat(rules(shopAndDepot(flow(call("depot", "one"), call("depot", "two")), depot)))
                .isEmpty();
        assertThat(rules(shopAndDepot(sequence(call("depot", "one"), call("depot", "two")), depot)))
                .containsExactly("deadlock");
    }

    @Test
    void aReplyToATerminatedCallerIsDropped() throws IOException {
        Act interrupted = scope(flow(call("depot", "count"), raise("stop"))).catchingAll(EMPTY);

        assertThat(rules(shop(interrupted).process("depot", start("shop", "count"), reply("shop", "count"))))
                .isEmpty();
    }
}
