package org.choreogate.conformance.soap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.conformance.Payload;
import org.junit.jupiter.api.Test;

class MouldTest {
    private static final String OPEN = "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'>";

    /** Each % is a text. */
    private static final List<String> SHAPES = List.of(
            OPEN + "<s:Body><order><key>%</key><rest>%</rest></order></s:Body></s:Envelope>",
            "<?xml version='1.0'?>\r\n" + OPEN + "\r\n <s:Header><id>%</id><time>%</time></s:Header>\r\n"
                    + " <s:Body><order><note>%</note><key>\r\n<b>%</b> </key></order></s:Body></s:Envelope>",
            OPEN + "<s:Body><order number='a&amp;7'><key>%</key><key>%</key></order></s:Body></s:Envelope>",
            OPEN + "<s:Body><order><key><b>%</b><b>%</b></key></order></s:Body></s:Envelope>",
            OPEN + "<s:Body><order number='>%'><key>%</key></order></s:Body></s:Envelope>",
            OPEN + "<s:Body><order><!-- <key>%</key> --><key><![CDATA[<a>%<b>]]></key></order></s:Body></s:Envelope>",
            OPEN + "<s:Body><order><?skip >%<a ?><key>%</key></order></s:Body></s:Envelope>",
            OPEN + "<s:Body><s:Fault><why>%</why><detail><no>%</no></detail></s:Fault></s:Body></s:Envelope>");

    private static final List<String> TEXTS = List.of(
            "7",
            "a-b",
            " padded\t",
            "two\nlines",
            "x".repeat(300),
            "",
            " ",
            "\r\n",
            "a\r\nb",
            "é",
            "&amp;",
            "&",
            "]]>",
            "a>b",
            "'",
            "\"",
            "?",
            "--",
            "<b/>",
            "</key><key>",
            "\u0001",
            "&#9216;0",
            "\u24000");

    private final Paths paths = new Paths("");

    MouldTest() {
        paths.add(List.of("{*}Body", "{*}order", "{*}key"), 0);
        paths.add(List.of("{*}Header", "{*}id"), 1);
        paths.add(List.of("{*}Body", "{*}order", "@{*}number"), 2);
    }

    private Scan parse(Envelope envelope) throws UnreadableException {
        Scan scan = new Scan(3, sofar -> sofar.fault || sofar.values[0] != null);
        scan.read(envelope, paths);
        return scan;
    }

    private Optional<Mould> mould(Envelope envelope) {
        try {
            return Mould.of(envelope, parse(envelope).charactersRead, this::parse);
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    private static Envelope envelope(String text, Charset charset) throws UnreadableException {
        byte[] bytes = text.getBytes(charset);
        return Envelope.of(new Payload(bytes, bytes.length, true, "text/xml; charset=" + charset, null, null), 1 << 20);
    }

    private static String filled(String shape, Random random) {
        return Pattern.compile("%")
                .matcher(shape)
                .replaceAll(hole ->
                        Matcher.quoteReplacement(TEXTS.get(random.nextInt(random.nextBoolean() ? 5 : TEXTS.size()))));
    }

    private static List<Object> outcome(Scan scan) {
        return List.of(
                Arrays.asList(scan.values),
                scan.soap12,
                scan.sawBody,
                scan.fault,
                scan.encrypted,
                scan.namespace,
                scan.name);
    }

    @Test
    void whateverFitsAMouldGivesWhatTheParserGives() throws UnreadableException {
        Random random = new Random(6);
        int fitted = 0;
        for (int round = 0; round < 1000; round++) {
            String shape = SHAPES.get(round % SHAPES.size());
            Charset charset = List.of(UTF_8, UTF_8, ISO_8859_1, UTF_16).get(random.nextInt(4));
            Optional<Mould> mould = mould(envelope(filled(shape, random), charset));
            for (int other = 0; other < 30 && mould.isPresent(); other++) {
                String text = filled(other % 5 == 0 ? SHAPES.get(random.nextInt(SHAPES.size())) : shape, random);
                Envelope envelope =
                        envelope(other % 7 == 0 ? text.substring(0, 1 + random.nextInt(text.length())) : text, charset);
                Scan cast = mould.get().cast(envelope);
                if (cast != null) {
                    fitted++;
                    assertThat(outcome(cast)).as(text).isEqualTo(outcome(parse(envelope)));
                }
            }
        }
        assertThat(fitted).isGreaterThan(1000);
    }

    @Test
    void aMessageWithADeclarationHeadersAndLineBreaksGetsAMould() throws UnreadableException {
        Mould mould = mould(envelope(SHAPES.get(1).replace("%", "same"), UTF_8)).orElseThrow();
        Scan cast = mould.cast(envelope(SHAPES.get(1).replace("%", "%s").formatted("id", "noon", "n", " 7 "), UTF_8));
        assertThat(cast).isNotNull();
        assertThat(cast.values).containsExactly("7", "id", null);
    }
}
