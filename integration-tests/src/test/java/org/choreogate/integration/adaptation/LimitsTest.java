package org.choreogate.integration.adaptation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.choreogate.integration.adaptation.Partners.ROOMS;
import static org.choreogate.integration.adaptation.Partners.stay;
import static org.choreogate.integration.adaptation.Sample.NOTIFY;
import static org.choreogate.integration.adaptation.Sample.adaptation;
import static org.choreogate.integration.adaptation.Sample.onCheck;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.SaxonApiUncheckedException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.s9api.XsltExecutable;
import org.choreogate.conformance.contract.Budget;
import org.choreogate.conformance.contract.Sandbox;
import org.choreogate.conformance.model.Contract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What conditions and stylesheets may spend. */
class LimitsTest {
    private static final String ENDLESS = "sum(for $a in 1 to 2000000000, $b in 1 to $a return $b mod 7)";
    private static final String INPUT = "<r><i k='a'>3</i><i k='b'>1</i><i k='a'>2</i></r>";

    private static String stylesheet(String declarations) {
        return "<x:stylesheet version='3.0' xmlns:x='http://www.w3.org/1999/XSL/Transform' xmlns:f='urn:f'"
                + " xmlns:map='http://www.w3.org/2005/xpath-functions/map' expand-text='yes'>" + declarations
                + "</x:stylesheet>";
    }

    private static String run(XsltExecutable stylesheet) {
        try {
            XdmNode input = Sandbox.processor().newDocumentBuilder().build(new StreamSource(new StringReader(INPUT)));
            Xslt30Transformer transformer = stylesheet.load30();
            transformer.setGlobalContextItem(input);
            return transformer.applyTemplates(input).toString();
        } catch (SaxonApiException e) {
            throw new SaxonApiUncheckedException(e);
        }
    }

    private static String runWithinBudget(String declarations) {
        XsltExecutable compiled = Sandbox.stylesheet(
                new ByteArrayInputStream(stylesheet(declarations).getBytes(UTF_8)), "a.xsl");
        return Budget.within(() -> run(compiled));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENDLESS + " = $n",
                "sum(1 to 2000000000) = $n",
                "string-join((1 to $n) ! string()) = 'a'",
                "exists(reverse(sort(1 to $n))[2])",
                "let $s := for $i in 1 to 90000 return [$i] return count($s ! $s) = $n",
                "some $a in 1 to $n satisfies $a * $a = 2",
                "let $f := function($f, $a) { if ($a = 0) then 1 else $f($f, $a - 1) + $f($f, $a - 1) } return $f($f, 60) = $n",
                "contains(fold-left(1 to 60, string($n), function($s, $i) { upper-case($s || $s) }), 'a')"
            })
    void aConditionThatLoopsOrGrowsIsStopped(String text) {
        Sandbox.Condition condition = new Sandbox.Condition(new Contract.Expression(text, Map.of(), "a"), List.of("n"));

        assertThatThrownBy(() -> Budget.within(() -> condition.test(Map.of("n", new XdmAtomicValue(2_000_000_000)))))
                .isInstanceOf(Budget.Exceeded.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<x:template match='/' name='t'><x:call-template name='t'/></x:template>",
                "<x:template match='/'><x:apply-templates select='.'/></x:template>",
                "<x:function name='f:f'><x:param name='n'/><x:sequence select='f:f($n)'/></x:function>"
                        + "<x:template match='/'>{f:f(1)}</x:template>",
                "<x:template match='/'><x:try>{" + ENDLESS + "}<x:catch/></x:try></x:template>",
                "<x:variable name='v' select='" + ENDLESS + "'/><x:template match='/'>{$v}</x:template>",
                "<x:template match='i[" + ENDLESS + " = .]'/>",
                "<x:key name='k' match='i' use='" + ENDLESS + "'/><x:template match='/'>{key('k', 1)}</x:template>",
                "<x:attribute-set name='s'><x:attribute name='a' select='" + ENDLESS + "'/></x:attribute-set>"
                        + "<x:template match='/'><a x:use-attribute-sets='s'/></x:template>",
                "<x:accumulator name='a' initial-value='0'><x:accumulator-rule match='i' select='" + ENDLESS
                        + "'/></x:accumulator><x:mode use-accumulators='a'/>"
                        + "<x:template match='/'>{accumulator-after('a')}</x:template>",
                "<x:template match='/'><x:variable name='v'><x:for-each select='1 to 60000'><a/></x:for-each></x:variable>"
                        + "{count($v/*/following::*)}</x:template>",
                "<x:template match='/'><x:iterate select='1 to 2000000000'><a/></x:iterate></x:template>"
            })
    void aStylesheetThatLoopsOrGrowsIsStopped(String declarations) {
        assertThatThrownBy(() -> runWithinBudget(declarations)).isInstanceOf(Budget.Exceeded.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<x:variable name='v' static='yes' select='" + ENDLESS + "'/>",
                "<x:template match='/' use-when='" + ENDLESS + "'/>"
            })
    void whatWouldRunWhileAStylesheetIsCompiledIsRefused(String declarations) {
        assertThatThrownBy(() -> runWithinBudget(declarations))
                .hasMessageContaining("a.xsl:1: a stylesheet may not use");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<x:template match='/' name='t'><x:param name='n' select='30000'/><x:if test='$n = 0'>done</x:if><x:if test='$n > 0'>"
                        + "<x:call-template name='t'><x:with-param name='n' select='$n - 1'/></x:call-template></x:if></x:template>",
                "<x:function name='f:f'><x:param name='n'/><x:sequence select='if ($n = 0) then 7 else f:f($n - 1)'/></x:function>"
                        + "<x:template match='/'>{f:f(30000), f:f#1(2), for-each(1 to 3, f:f(?))}</x:template>",
                "<x:template match='r'><x:for-each-group select='i' group-by='string(@k)'><x:sort select='count(current-group())'/>"
                        + "<g k='{upper-case(current-grouping-key())}' n='{position()}/{last()}'>{sum(current-group())}</g></x:for-each-group></x:template>",
                "<x:key name='k' match='i[. > 1]' use='concat(@k, 1)'/><x:template match='/'>{key('k', 'a1')[last()], (1 to 9)[3], count(2 to 5)}</x:template>",
                "<x:template match='r'><x:iterate select='i'><x:param name='s' select='0'/><x:on-completion>={$s}</x:on-completion>"
                        + "<x:number/><x:next-iteration><x:with-param name='s' select='$s + number(.)'/></x:next-iteration></x:iterate></x:template>",
                "<x:template match='r'><x:analyze-string select='string()' regex='[12]'><x:matching-substring>[{regex-group(0)}]</x:matching-substring>"
                        + "</x:analyze-string><x:for-each select='1 to 3'>{position()} of {last()}</x:for-each></x:template>",
                "<x:mode on-no-match='shallow-copy'/><x:template match='i[position() = last()] | i[starts-with(@k, \"b\")]'><x:copy>"
                        + "{map:merge(../i ! map {string(): current()/@k})?*[1] => string-join(), sort(../i, (), function($i) {-$i})}</x:copy></x:template>",
                "<x:template match='r'><x:perform-sort select='i'><x:sort select='number()' order='{string(\"descending\")}'/></x:perform-sort>"
                        + "<x:sequence select='1 to 3, //i[. = 2 to 3]/@k/string(), [1 to 2]?1'/></x:template>"
            })
    void theLimitChangesNoResult(String declarations) throws SaxonApiException {
        XsltExecutable plain = Sandbox.processor()
                .newXsltCompiler()
                .compile(new StreamSource(new StringReader(stylesheet(declarations))));

        assertThat(runWithinBudget(declarations)).isNotEmpty().isEqualTo(run(plain));
    }

    @Test
    void aLoopingStylesheetCostsItsOwnCallAndALargeMessageFitsTheLimit(@TempDir Path folder) throws Exception {
        Sample hotel = Sample.of("hotel", folder)
                .withStylesheet(
                        "loop.xsl", "<xsl:template match='/' name='t'><xsl:call-template name='t'/></xsl:template>")
                .withStylesheet(
                        "copy.xsl",
                        "<xsl:template match='h:line'><xsl:copy><xsl:value-of select='upper-case(.)'/></xsl:copy></xsl:template>")
                .adapted(
                        onCheck("loop", "before", "", "<transform stylesheet='loop.xsl'/>"),
                        adaptation(
                                "spin",
                                "before",
                                "Register",
                                "enter",
                                "precedes='copy' condition='" + ENDLESS + " = 1'",
                                NOTIFY),
                        adaptation("copy", "before", "Register", "enter", "", "<transform stylesheet='copy.xsl'/>"));
        try (Partners partners = new Partners();
                AdaptingProxy proxy = new AdaptingProxy(hotel, partners, 4 << 20)) {
            proxy.apply(hotel);
            CompletableFuture<String> looping = CompletableFuture.supplyAsync(
                    () -> partners.post(ROOMS, stay("check", "a", 1)).is(500).body());

            partners.post("/hotel/Register", Partners.envelope("", "enter", "<line>tea</line>".repeat(240_000)))
                    .is(202);

            assertThat(looping.join()).contains("loop cannot be applied");
            assertThat(partners.requests).singleElement().matches(sent -> sent.body()
                    .contains(">TEA</line>"));
            assertThat(proxy.count("spin", "failed")).isOne();
        }
    }
}
