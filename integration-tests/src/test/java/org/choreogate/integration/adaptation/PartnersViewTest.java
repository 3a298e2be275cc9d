package org.choreogate.integration.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.adaptation.Sample.COUNT;
import static org.choreogate.integration.adaptation.Sample.adaptation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Inquiry;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a comparison with an old version, and a partner's report, say of adaptations. */
class PartnersViewTest {
    private static final String CAP =
            adaptation("cap", "before", "Reservations", "*", "", "<transform stylesheet='cap.xsl'/>");

    @TempDir
    Path folder;

    private Sample hotel(String name, int mostBeds, String... adaptations) throws IOException {
        return Sample.of("hotel", folder.resolve(name))
                .withStylesheet("cap.xsl", "<xsl:template match='h:beds/text()'>" + mostBeds + "</xsl:template>")
                .adapted(adaptations);
    }

    private static Result compare(Sample old, Sample now) {
        return new Inquiry(
                        List.of(now.folder().toString()), List.of(old.folder().toString()), false)
                .job(false)
                .work()
                .apply(Limits.none())
                .get(0);
    }

    private static List<String> changes(Sample old, Sample now) {
        return compare(old, now).changes().orElseThrow().stream()
                .map(change -> change.effect().label() + ": " + change.sentence())
                .toList();
    }

    @Test
    void adviceThatAnOpenPartnerCanNoticeIsARiskyChange() throws IOException {
        Sample plain = hotel("plain", 4, COUNT);
        Sample capped = hotel("capped", 4, COUNT, CAP);

        assertThat(compare(plain, capped).verdict()).isEqualTo(Verdict.ANNOTATE);
        assertThat(changes(plain, capped))
                .containsExactly("risky: for customer, reservations now has reserve adapted on its way");
        assertThat(changes(capped, plain))
                .containsExactly("risky: for customer, reservations no longer has reserve adapted on its way");
        assertThat(changes(capped, hotel("edited", 2, COUNT, CAP)))
                .containsExactly("risky: for customer, reservations now has reserve adapted in another way");
    }

    @Test
    void aNewNameANotificationAndAdviceBetweenProcessesAreNot() throws IOException {
        Sample old = hotel("old", 4, CAP);

        assertThat(changes(old, hotel("renamed", 4, COUNT, CAP.replace("'cap'", "'limit'"))))
                .isEmpty();
        assertThat(changes(old, hotel("searching", 4, CAP, Sample.search(""))))
                .isNotEmpty()
                .allMatch(change -> change.startsWith("safe"));
    }

    @Test
    void aReportMarksOnlyTheReadersOwnAdaptedOperations() throws IOException {
        Inquiry inquiry = new Inquiry(List.of(hotel("hotel", 4, CAP).folder().toString()), List.of(), false);
        inquiry.report(inquiry.job(true).work().apply(Limits.none()).get(0), folder, Limits.none());

        assertThat(folder.resolve("customer.html"))
                .content()
                .contains("It is adapted on its way")
                .doesNotContain("cap.xsl");
        assertThat(folder.resolve("register.html")).content().doesNotContain("adapted");
    }
}
