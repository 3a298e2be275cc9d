package org.choreogate.bpel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.bpel.Fixture.CLIENT;
import static org.choreogate.bpel.Fixture.TO_DEPOT;
import static org.choreogate.bpel.Fixture.abstracted;
import static org.choreogate.bpel.Fixture.oracle;
import static org.choreogate.bpel.Fixture.process;
import static org.choreogate.bpel.Fixture.trade;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged input gives a deployment or a one-line refusal, and never another exception. */
class FuzzTest {
    private static final int CASES = Integer.getInteger("fuzz.cases", 300);
    private static final Pattern PIECE =
            Pattern.compile("<[^<>]+/>|\\s[\\w:]+=('[^']*'|\"[^\"]*\")|(?<=['\">])[^'\"<>=]+(?=['\"<])");

    private static final String BODY =
            """
            <faultHandlers><catch faultName='t:soldOut' faultVariable='f' faultMessageType='t:order'><compensate/></catch></faultHandlers>
            <eventHandlers><onEvent bpelx:eventName='t:sold' variable='v'><scope><exit/></scope></onEvent></eventHandlers>
            <bpelx:inlineSubProcess name='sub'><variables><variable name='a' type='xsd:int'><from>1</from></variable></variables><empty/></bpelx:inlineSubProcess>
            <flow><links><link name='l'/></links>
              <pick createInstance='yes'><sources><source linkName='l'/></sources><onMessage partnerLink='client' operation='buy'><empty/></onMessage></pick>
              <invoke partnerLink='supplier' operation='quote' bpelx:invokeAsDetail='yes'><toParts><toPart part='body' fromVariable='e'/></toParts></invoke>
              <assign><copy><from>bpel:getVariableData('m', 'body', '/t:order/t:a[1]')</from><to variable='m' property='t:id'/></copy></assign>
              <forEach counterName='i'><startCounterValue>1</startCounterValue><scope><wait><for>'PT1S'</for></wait></scope></forEach>
              <bpelx:signal label='go' to='details'/><bpelx:call target='sub'><bpelx:param name='a' variable='n'/></bpelx:call>
            </flow>""";

    @TempDir
    Path folder;

    private static Fixture seed() {
        return trade().with("shop.bpel", oracle(process("shop", CLIENT + TO_DEPOT, BODY)))
                .with("protocol.bpel", abstracted(process("protocol", "", "<invoke name='a'/>")))
                .with(
                        "deploy.xml",
                        WiringTest.deploy(WiringTest.entry(
                                "depot",
                                WiringTest.bind("provide", "buyer", "depot"),
                                WiringTest.bind("invoke", "buyer", "shop"))))
                .with(
                        "composite.xml",
                        EnginesTest.composite(
                                "c",
                                EnginesTest.component("shop")
                                        + "<component name='r'><implementation.mediator src='r.mplan'/></component><reference name='x'><binding.ws port='p'/></reference>"
                                        + EnginesTest.wire("shop/supplier", "r/in") + EnginesTest.wire("r/out", "x")))
                .with(
                        "r.mplan",
                        "<Mediator><operation name='quote'><switch><case><action><invoke reference='out' operation='quote'><onReply><reply/></onReply></invoke></action></case></switch></operation></Mediator>")
                .with(
                        "topology.xml",
                        "<topology><messageLink name='m' sender='protocol' sendActivity='a' receiver='depot' receiveActivity='b'/></topology>")
                .with("catalog.xml", "<catalog><uri name='urn:trade' uri='trade.wsdl'/></catalog>")
                .with(
                        "choreogate.yaml",
                        "wiring:\n  depot: {buyer: ['shop/supplier']}\ncatalogs: ['catalog.xml']\nmds: '.'\n");
    }

    @Test
    void damagedFilesNeverCrashTheImport() throws Exception {
        int imported = 0;
        for (int number = 0; number < CASES; number++) {
            Random random = new Random(number * 7919L);
            Fixture files = seed();
            List<String> names = List.copyOf(files.files().keySet());
            for (int damage = 0; damage < 4; damage++) {
                String name = random.nextBoolean() ? "shop.bpel" : names.get(random.nextInt(names.size()));
                byte[] bytes = files.files().get(name);
                files.with(name, random.nextInt(12) == 0 ? flip(bytes, random) : swap(bytes, random));
            }
            Path input = number % 5 == 0
                    ? Files.write(
                            folder.resolve("app.zip"),
                            flip(
                                    new Fixture()
                                            .with("inner.jar", flip(files.zipped(), random))
                                            .zipped(),
                                    random))
                    : files.writeTo(folder.resolve("files"));
            try {
                assertThat(Importer.read(List.of(input)).processes()).isNotEmpty();
                imported++;
            } catch (UnusableInputException e) {
                assertThat(e.getMessage()).startsWith(input.toString()).hasLineCount(1);
            } catch (RuntimeException e) {
                throw new AssertionError("case " + number, e);
            }
        }
        assertThat(imported).isGreaterThan(CASES / 3);
    }

    private static byte[] flip(byte[] bytes, Random random) {
        byte[] damaged = bytes.clone();
        damaged[random.nextInt(bytes.length)] = (byte) random.nextInt();
        return damaged;
    }

    /** Removes an element, an attribute or a value, or puts another of its kind in its place. */
    private static byte[] swap(byte[] bytes, Random random) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        List<MatchResult> pieces = PIECE.matcher(text).results().toList();
        if (pieces.isEmpty()) {
            return bytes;
        }
        String other = pieces.get(random.nextInt(pieces.size())).group();
        MatchResult piece = pieces.get(random.nextInt(pieces.size()));
        Matcher inner = Pattern.compile("(?<==')[^']*").matcher(piece.group());
        String replacement = random.nextBoolean() && inner.find()
                ? inner.replaceFirst(Matcher.quoteReplacement(other.replaceAll("[<>'\"]|.*=", "")))
                : other.charAt(0) == piece.group().charAt(0) ? other : "";
        return (text.substring(0, piece.start()) + replacement + text.substring(piece.end()))
                .getBytes(StandardCharsets.UTF_8);
    }
}
