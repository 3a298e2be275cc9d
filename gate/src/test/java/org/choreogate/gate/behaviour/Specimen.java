package org.choreogate.gate.behaviour;

import static org.choreogate.gate.behaviour.Sketch.catchingAll;
import static org.choreogate.gate.behaviour.Sketch.let;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.on;
import static org.choreogate.gate.behaviour.Sketch.open;
import static org.choreogate.gate.behaviour.Sketch.pause;
import static org.choreogate.gate.behaviour.Sketch.raise;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.reply;
import static org.choreogate.gate.behaviour.Sketch.send;
import static org.choreogate.gate.behaviour.Sketch.sequence;
import static org.choreogate.gate.behaviour.Sketch.serve;
import static org.choreogate.gate.behaviour.Sketch.tag;
import static org.choreogate.gate.behaviour.Sketch.undoable;
import static org.choreogate.gate.behaviour.Sketch.when;

import java.nio.file.Path;
import java.util.regex.Matcher;
import org.choreogate.bpel.UnusableInputException;

/** Small deployments that between them have every kind of step, for the tests of queries and exports. */
public enum Specimen {
    /** The shop may leave the depot waiting. */
    DEADLOCK,
    /** The depot may end without a reply. */
    MISSING_REPLY,
    /** A fault, or an exit, ends a sibling, and a finished scope is undone. */
    TERMINATION,
    /** Three counted rounds, and then a loop that may go on for ever. */
    LOOPS,
    ALARMS,
    /** A queue that grows without end. */
    FLOOD,
    TWO_CONVERSATIONS,
    /** Names and conditions with what means something in DOT, CCS, XML and UPPAAL. */
    ODD_NAMES;

    public static final String ODD_NAME = "a\"b\\N&amp;<c>*/ é\\";

    private static String named(String name, String activity) {
        return activity.replaceFirst("^<\\w+", "$0 name='" + Matcher.quoteReplacement(name) + "'");
    }

    /** Returns the path. */
    public String write(Path folder) throws UnusableInputException {
        sketch(new Sketch(folder)).read();
        return folder.toString();
    }

    private Sketch sketch(Sketch sketch) {
        return switch (this) {
            case DEADLOCK ->
                sketch.pair(
                        when("t:ok()", named("Ship", send("depot", "ship"))), named("Take", receive("shop", "ship")));
            case MISSING_REPLY ->
                sketch.pair(
                        send("depot", "askStock"),
                        receive("shop", "askStock") + when("t:ok()", reply("shop", "askStock")));
            case TERMINATION ->
                sketch.shop(
                        catchingAll(
                                sequence(
                                        undoable(send("bank", "charge"), named("Refund", send("bank", "refund"))),
                                        tag(
                                                "flow",
                                                sequence(pause("PT1S"), named("Pack", send("depot", "askPack"))),
                                                when(
                                                        "t:late()",
                                                        named("GiveUp", raise("late")),
                                                        when("t:stop()", "<exit/>")))),
                                "<compensate/>"),
                        when("t:bad()", raise("bad")));
            case LOOPS ->
                sketch.pair(
                        let("$n", "0")
                                + named(
                                        "Rounds",
                                        sequence(loop(
                                                "$n < 3",
                                                named("Round", sequence(send("depot", "askItem"))),
                                                let("$n", "$n + 1"))))
                                + loop("t:more()", send("bank", "askRate")),
                        serve("shop", "askItem").repeat(3));
            case ALARMS ->
                sketch.shop(
                        tag(
                                "pick",
                                on("client", "pay", "<empty/>"),
                                tag("onAlarm", "<for>'PT2H'</for>", pause("PT30M"))),
                        tag(
                                "scope",
                                tag(
                                        "eventHandlers",
                                        tag(
                                                "onAlarm",
                                                "<for>'P1D'</for><repeatEvery>'PT1M'</repeatEvery>",
                                                "<scope><empty/></scope>")),
                                receive("client", "close")));
            case FLOOD ->
                sketch.pair(loop("t:more()", send("depot", "item")), loop("t:more()", receive("shop", "item")));
            case TWO_CONVERSATIONS ->
                sketch.shop(named("Tell", send("bank", "tell")))
                        .process("desk", named("Main", sequence(open("guest"), named("Tell", send("post", "mail")))));
            case ODD_NAMES ->
                sketch.shop(when(
                        "t:is('\"\\N &amp;amp; ]]&gt; */ //\n proc x = nil')",
                        named(ODD_NAME.replace("&", "&amp;").replace("<", "&lt;"), send("nil", "t"))));
        };
    }
}
