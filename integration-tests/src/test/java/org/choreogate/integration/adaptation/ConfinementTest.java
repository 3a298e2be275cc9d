package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Partners.ROOMS;
import static org.choreogate.integration.adaptation.Partners.stay;
import static org.choreogate.integration.adaptation.Sample.onCheck;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.bpel.UnusableInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stylesheets that name a file and a server of the test's own. Each is refused, or runs without reaching either. */
class ConfinementTest {
    private static final String SECRET = "swordfish";
    private static final String START =
            "<x:stylesheet version='3.0' xmlns:x='http://www.w3.org/1999/XSL/Transform' expand-text='yes'>";
    private static final String COPYING = "<x:template match='/*'><x:copy>%s</x:copy></x:template></x:stylesheet>";
    private static final List<String> STYLESHEETS = List.of(
            "<!DOCTYPE s [<!ENTITY e SYSTEM 'URL'>]>" + START + COPYING.formatted("&e;"),
            "<!DOCTYPE s SYSTEM 'URL'>" + START + COPYING.formatted(""),
            START + "<x:output parameter-document='URL'/>" + COPYING.formatted(""),
            START + COPYING.formatted("<i:include xmlns:i='http://www.w3.org/2001/XInclude' href='URL'/>"),
            START + COPYING.formatted("{doc (: a comment :) ('URL')}"),
            START + COPYING.formatted("{'URL' => Q{http://www.w3.org/2005/xpath-functions}unparsed-text()}"),
            START + COPYING.formatted("{unparsed-text-lines('URL')}"),
            START + COPYING.formatted("{1-doc('URL')}"),
            START + COPYING.formatted("{system-property('user.home')}"));

    @Test
    void noStylesheetReadsAFileOrAUrl(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("secret.xml"), "<a>" + SECRET + "</a>");
        Sample hotel = Sample.of("hotel", folder.resolve("hotel")).without("adaptations.xml");
        int applied = 0;
        try (Partners partners = new Partners();
                Partners outside = new Partners(request -> "<a>" + SECRET + "</a>");
                AdaptingProxy proxy = new AdaptingProxy(hotel, partners, 1 << 20)) {
            hotel.adapted(onCheck("one", "before", "", "<transform stylesheet='a.xsl'/>"));
            for (String stylesheet : STYLESHEETS) {
                for (String url : List.of(file.toUri().toString(), outside.address() + "/secret.xml")) {
                    String seen;
                    try {
                        proxy.apply(hotel.with("a.xsl", stylesheet.replace("URL", url)));
                        applied++;
                        seen = partners.post(ROOMS, stay("check", "a", 1)).body();
                    } catch (UnusableInputException e) {
                        seen = e.getMessage();
                        assertThat(seen).contains("a.xsl");
                    }
                    assertThat(seen + partners.requests)
                            .as(stylesheet)
                            .doesNotContain(SECRET, ">" + System.getProperty("user.home"));
                    assertThat(outside.requests).as(stylesheet).isEmpty();
                }
            }
        }
        assertThat(applied).isPositive();
    }
}
