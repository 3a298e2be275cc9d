package org.choreogate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyCommandsTest {
    private static final String HOTEL = "../wsdl-samples/hotel";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String... arguments) throws InterruptedException {
        return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    @Test
    void eachQueryGetsALineOfJsonAndOneThatFailsBlocks() throws InterruptedException {
        assertThat(run("query", HOTEL, "EF EnterReservation", "AF EnterReservation", "--format", "json"))
                .isEqualTo(1);
        assertThat(out.toString().replace('"', '\'').lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .contains("'verdict':'pass','target':'EF EnterReservation'", "'operation':'enter'"),
                        line -> assertThat(line).contains("'verdict':'block'", "'rule':'query-violation'"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "query,AG (TakeWish -> AF TellCustomer); 0; : pass (",
                "query,--names; 0; rooms.MakeOffer",
                "query,AG !deadlock,--max-states,2; 3; --max-states raises it",
                "query,EF MakeOfer; 2; did you mean rooms.MakeOffer?",
                "query; 2; give either some queries or --names",
                "export,--to,dot; 0; digraph",
                "export,--to,ccs,--conversation,reservations; 0; proc RESERVATIONS =",
                "export,--to,uppaal; 0; <nta>",
                "export,--to,uppaal,--trace,nowhere.jsonl; 2; nowhere.jsonl: no such file",
                "export,--to,dot,--trace,x; 2; --trace goes with --to uppaal",
                "export,--to,fsp,--conversation,x; 2; --conversation goes with"
            })
    void aCommandEndsWithItsStatus(String arguments, int status, String text) throws InterruptedException {
        assertThat(run(arguments.replaceFirst("^\\w+", "$0," + HOTEL).split(",", -1)))
                .isEqualTo(status);
        assertThat((status == 2 ? err : out).toString()).contains(text);
    }
}
