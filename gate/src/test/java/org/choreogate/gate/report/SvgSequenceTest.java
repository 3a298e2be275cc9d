package org.choreogate.gate.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.choreogate.gate.result.Step;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

class SvgSequenceTest {
    @Test
    void namesStayTextInWellFormedSvg() throws Exception {
        List<Step> trace = List.of(
                new Step("<script>", "a&b", "\"pay\"", Step.Kind.REQUEST),
                new Step("a&b", "a&b", "retry", Step.Kind.REQUEST),
                new Step("a&b", "<script>", "pay", Step.Kind.FAULT),
                Step.action("tick"));

        assertThat(texts(SvgSequence.draw(trace, List.of("a&b"))))
                .containsExactly("<script>", "a&b", "\"pay\"", "retry", "pay fault", "tick");
    }

    @Test
    void aLongTraceIsCutDownToThePartiesConcerned() throws Exception {
        List<Step> trace = IntStream.range(0, 200)
                .mapToObj(i -> new Step("hub", "partner" + i, "ask", Step.Kind.REQUEST))
                .toList();

        assertThat(texts(SvgSequence.draw(trace, List.of("hub", "partner100"))))
                .contains("partner100", "(99 more steps)")
                .doesNotContain("partner50");
    }

    private static List<String> texts(String svg) throws Exception {
        NodeList texts = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
                .getElementsByTagName("text");
        return IntStream.range(0, texts.getLength())
                .mapToObj(i -> texts.item(i).getTextContent())
                .toList();
    }
}
