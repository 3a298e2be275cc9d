package org.choreogate.gate.report;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.choreogate.gate.result.Excused;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;

/** Results as JUnit XML: a suite for each, with a test for the check as a whole and one for each finding. */
final class JunitReport {
    /** @param outcome the element that says how it ended */
    private record Case(String name, String file, String outcome, String message, String text) {}

    private JunitReport() {}

    static String of(List<Result> results, FailOn failOn) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuites");
            for (Result result : results) {
                suite(xml, legal(PlainText.of(result.title())), cases(result, failOn));
            }
            xml.writeEndDocument();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("Writing to a string cannot fail", e);
        }
        return text + "\n";
    }

    private static List<Case> cases(Result result, FailOn failOn) {
        List<String> problems = new ArrayList<>(result.unfinished());
        result.error().ifPresent(problems::add);
        List<Case> cases = new ArrayList<>(List.of(new Case(
                "the check finishes",
                "",
                problems.isEmpty() ? "system-out" : "error",
                String.join("; ", problems),
                TextReport.summary(result))));
        Map<String, Integer> seen = new HashMap<>();
        for (Finding finding : result.findings()) {
            cases.add(of(finding, failOn.fails(finding) ? "failure" : "system-out", finding.message(), seen));
        }
        for (Excused excused : result.excused()) {
            cases.add(of(excused.finding(), "skipped", excused.justification(), seen));
        }
        return cases;
    }

    /** The name stays the same from build to build, so that a server can tell how long a test has failed. */
    private static Case of(Finding finding, String outcome, String message, Map<String, Integer> seen) {
        int occurrence = seen.merge(finding.fingerprint(), 1, Integer::sum);
        return new Case(
                finding.rule() + ": " + finding.subject() + (occurrence > 1 ? " (" + occurrence + ")" : ""),
                Locations.path(finding.position().file()),
                outcome,
                message,
                TextReport.of(finding));
    }

    private static void suite(XMLStreamWriter xml, String name, List<Case> cases) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", name);
        xml.writeAttribute("tests", String.valueOf(cases.size()));
        xml.writeAttribute("failures", count(cases, "failure"));
        xml.writeAttribute("errors", count(cases, "error"));
        xml.writeAttribute("skipped", count(cases, "skipped"));
        for (Case test : cases) {
            xml.writeCharacters("\n");
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", "choreogate." + name);
            xml.writeAttribute("name", legal(PlainText.of(test.name())));
            if (!test.file().isEmpty()) {
                xml.writeAttribute("file", legal(PlainText.of(test.file())));
            }
            xml.writeStartElement(test.outcome());
            if (!test.outcome().equals("system-out")) {
                xml.writeAttribute("message", legal(PlainText.of(test.message().replace('\n', ' '))));
            }
            xml.writeCharacters(legal(test.text()));
            xml.writeEndElement();
            xml.writeEndElement();
        }
        xml.writeCharacters("\n");
        xml.writeEndElement();
    }

    private static String count(List<Case> cases, String outcome) {
        return String.valueOf(
                cases.stream().filter(test -> test.outcome().equals(outcome)).count());
    }

    /** What XML cannot hold, apart from the control characters that plain text has spelled out. */
    private static String legal(String text) {
        return text.replaceAll("[\\uFFFE\\uFFFF\\p{Cs}]", "?");
    }
}
