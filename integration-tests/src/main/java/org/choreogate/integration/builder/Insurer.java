package org.choreogate.integration.builder;

import static org.choreogate.integration.builder.Acts.COMPENSATE;
import static org.choreogate.integration.builder.Acts.EMPTY;
import static org.choreogate.integration.builder.Acts.call;
import static org.choreogate.integration.builder.Acts.either;
import static org.choreogate.integration.builder.Acts.flow;
import static org.choreogate.integration.builder.Acts.forClient;
import static org.choreogate.integration.builder.Acts.on;
import static org.choreogate.integration.builder.Acts.pickOrAlarm;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.refuse;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.scope;
import static org.choreogate.integration.builder.Acts.send;
import static org.choreogate.integration.builder.Acts.sequence;
import static org.choreogate.integration.builder.Acts.serveUntil;
import static org.choreogate.integration.builder.Acts.start;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * The deployments of an insurer, with faults, compensation, events, alarms and callbacks. Every message carries a record
 * of one schema, which grows with the deployment.
 */
public final class Insurer {
    private static final String LEDGER = "ledger";
    private static final int PROCESSES_OF_A_LINE = 5;
    private static final int KINDS_OF_STAGE = 6;

    private Insurer() {}

    /** Lines of business, each a claim with four processes of its own. All of them post to one ledger. */
    public static Composition estate(int processes) {
        Composition estate = new Composition();
        List<Act.On> postings = new ArrayList<>();
        Random dice = new Random(1);
        for (int line = 0; line < processes / PROCESSES_OF_A_LINE; line++) {
            addLine(estate, line, dice);
            String payout = "payout" + line;
            postings.add(new Act.On(start(payout, "post"), answerOrRefuse(payout, "post", "closed")));
        }
        return estate.process(LEDGER, new Act.Pick(postings, Optional.empty()))
                .file("messages.wsdl", WsdlWriter.messagesWithRecord(processes));
    }

    /** One process of many stages in a row. A fault in any of them undoes those before it. */
    public static Composition longProcess(int stages) {
        Composition composition = new Composition();
        List<Act> steps = new ArrayList<>();
        for (int i = 0; i < stages; i++) {
            steps.add(stage(composition, "onboarding", i % KINDS_OF_STAGE, i));
        }
        return composition
                .process("onboarding", forClient(scope(new Act.Sequence(steps)).catchingAll(COMPENSATE)))
                .file("messages.wsdl", WsdlWriter.messagesWithRecord(stages));
    }

    private static void addLine(Composition estate, int line, Random dice) {
        String claim = "claim" + line;
        String policy = "policy" + line;
        String survey = "survey" + line;
        String dossier = "dossier" + line;
        String payout = "payout" + line;
        List<Act> steps = new ArrayList<>();
        steps.add(scope(call(policy, "reserve")).undoneBy(call(policy, "release")));
        steps.add(flow(
                sequence(send(survey, "inspect"), receive(survey, "inspected")),
                sequence(
                        send(dossier, "open"),
                        new Act.RepeatUntil(call(dossier, "file"), Condition.Free.ADVICE),
                        send(dossier, "close"))));
        for (int i = dice.nextInt(4); i >= 0; i--) {
            steps.add(stage(estate, claim, dice.nextInt(KINDS_OF_STAGE), i));
        }
        steps.add(call(payout, "pay"));
        estate.process(claim, forClient(scope(new Act.Sequence(steps)).catchingAll(COMPENSATE)))
                .process(
                        policy,
                        Acts.pick(
                                new Act.On(start(claim, "reserve"), answerOrRefuse(claim, "reserve", "lapsed")),
                                new Act.On(start(claim, "release"), reply(claim, "release"))))
                .process(
                        survey,
                        start(claim, "inspect"),
                        scope(sequence(send("expert", "visit"), pickOrAlarm(on("expert", "opinion", EMPTY), EMPTY)))
                                .onEvent(on("expert", "status", reply("expert", "status"))),
                        send(claim, "inspected"))
                .process(
                        dossier,
                        start(claim, "open"),
                        serveUntil("open", on(claim, "file", reply(claim, "file")), on(claim, "close", EMPTY)))
                .process(
                        payout,
                        start(claim, "pay"),
                        scope(sequence(call(LEDGER, "post"), call("bank", "transfer"), reply(claim, "pay")))
                                .catchingAll(refuse(claim, "pay", "unpaid")))
                .declare(payout, "bank", "transfer", "bounced");
    }

    /** A piece of work with an open partner. */
    private static Act stage(Composition composition, String process, int kind, int number) {
        String office = "office" + number;
        composition.declare(process, office, "book", "full");
        return switch (kind) {
            case 0 -> scope(call(office, "book")).undoneBy(call(office, "cancel"));
            case 1 -> either(call(office, "review"), EMPTY);
            case 2 -> sequence(send(office, "ask"), pickOrAlarm(on(office, "answer", EMPTY), send(office, "remind")));
            case 3 -> flow(call(office, "score"), call(office, "screen"), send(office, "inform"));
            case 4 -> scope(call(office, "book")).catching(office + ":full", call(office, "queue"));
            default -> scope(call(office, "sign")).onAlarm(send(office, "chase"));
        };
    }

    private static Act answerOrRefuse(String caller, String operation, String fault) {
        return either(reply(caller, operation), refuse(caller, operation, fault));
    }
}
