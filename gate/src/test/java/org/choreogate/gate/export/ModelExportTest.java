package org.choreogate.gate.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.fsp.FspCompiler;
import org.choreogate.checker.fsp.text.FspParser;
import org.choreogate.checker.lts.Lts;
import org.choreogate.checker.lts.Network;
import org.choreogate.connector.Identifiers;
import org.choreogate.gate.Gate;
import org.choreogate.gate.behaviour.Models;
import org.choreogate.gate.behaviour.Specimen;
import org.choreogate.gate.export.ModelExport.Format;
import org.choreogate.gate.scenario.ScenarioCheck;
import org.choreogate.translator.Conversation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ModelExportTest {
    @TempDir
    Path folder;

    static String export(String path, Format format) throws UnusableInputException {
        ModelExport.Exported exported =
                new ModelExport(List.of(path), Optional.empty(), false, Limits.none()).to(format);
        assertThat(exported.unfinished()).isEmpty();
        return exported.text();
    }

    static List<Models.Model> models(String path) throws UnusableInputException {
        return Models.of(Gate.read(List.of(path)), false, Limits.none())
                .observingAll()
                .sized()
                .models();
    }

    static void assertThatUppaalIsTheModel(String path) throws Exception {
        List<Models.Model> models = models(path);
        UppaalReader reader = new UppaalReader(export(path, Format.UPPAAL));
        for (int i = 0; i < models.size(); i++) {
            UppaalReader.State start = models.size() == 1
                    ? reader.start()
                    : reader.steps(reader.start()).get(i).target();
            assertThat(Systems.areEquivalent(
                            reader.system(start), Systems.of(models.get(i).network())))
                    .isTrue();
        }
    }

    static void assertThatCcsIsTheModel(String path) throws UnusableInputException {
        List<Models.Model> models = models(path);
        CcsReader reader = new CcsReader(export(path, Format.CCS));
        for (int i = 0; i < models.size(); i++) {
            Models.Model model = models.get(i);
            String agent = (models.size() == 1 ? "" : "C" + (i + 1) + "_")
                    + Identifiers.upper(model.conversation()
                            .entries()
                            .outlines()
                            .get(0)
                            .process()
                            .toString());
            assertThat(Systems.areEquivalent(reader.system(agent + "_STEPS"), seen(model, "step")))
                    .isTrue();
            assertThat(Systems.areEquivalent(reader.system(agent), seen(model, "")))
                    .isTrue();
        }
    }

    private static Lts seen(Models.Model model, String inner) {
        Map<String, List<String>> actions =
                new HashMap<>(model.conversation().map().publicNames());
        model.conversation().settling().forEach(label -> actions.put(label, List.of("overflow")));
        Stream.of(Conversation.COMPLETE, Conversation.FINISHED).forEach(label -> actions.put(label, List.of(label)));
        return Systems.of(model.network(), label -> actions.getOrDefault(label, List.of(inner)), label -> "error");
    }

    @ParameterizedTest
    @EnumSource
    void theUppaalSystemIsBisimilarToTheModel(Specimen specimen) throws Exception {
        assertThatUppaalIsTheModel(specimen.write(folder));
    }

    @ParameterizedTest
    @EnumSource
    void theCcsIsWeaklyBisimilarToTheModel(Specimen specimen) throws UnusableInputException {
        assertThatCcsIsTheModel(specimen.write(folder));
    }

    @Test
    void chartsAloneAreExportedAsTheirParties() throws Exception {
        String boiler = "../chart-samples/boiler";
        Lts parties = Systems.of(new FspCompiler(FspParser.parse(ScenarioCheck.fsp(boiler, Limits.none())))
                .compile("ARCHITECTURE")
                .network());
        UppaalReader uppaal = new UppaalReader(export(boiler, Format.UPPAAL));

        assertThat(Systems.areEquivalent(new CcsReader(export(boiler, Format.CCS)).system("ARCHITECTURE"), parties))
                .isTrue();
        assertThat(Systems.areEquivalent(uppaal.system(uppaal.start()), parties))
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void everyFormatHasTheMessagesOfAdvice(Format format) throws UnusableInputException {
        assertThat(export("../wsdl-samples/hotel", format)).contains("invoke_reservations_chain_findRoom");
    }

    @Test
    void anAlarmWaitsForAClockThatStartsWithIt() throws Exception {
        Element root =
                new UppaalReader(export(Specimen.ALARMS.write(folder), Format.UPPAAL)).document.getDocumentElement();
        List<Element> edges = UppaalReader.all(root, "transition");
        BiFunction<Element, String, String> end =
                (edge, name) -> UppaalReader.all(edge, name).get(0).getAttribute("ref");
        Set<String> bounds = new TreeSet<>();
        for (Element edge : edges) {
            Matcher guard =
                    Pattern.compile("((waited|listened)_\\w+) >= (\\d+)").matcher(UppaalReader.label(edge, "guard"));
            if (guard.find()) {
                bounds.add(guard.group(2) + " " + guard.group(3));
                List<Element> resets = edges.stream()
                        .filter(other -> UppaalReader.label(other, "assignment").contains(guard.group(1) + " = 0"))
                        .toList();
                if (guard.group(2).equals("waited")) {
                    assertThat(resets)
                            .anyMatch(reset -> end.apply(reset, "target").equals(end.apply(edge, "source")));
                } else {
                    assertThat(resets).singleElement().matches(reset -> UppaalReader.label(reset, "synchronisation")
                            .startsWith("fork"));
                }
            }
        }

        assertThat(root.getTextContent()).contains("The unit of all clocks: minutes");
        assertThat(bounds).containsExactly("listened 1440", "waited 120", "waited 30");
    }

    @Test
    void usersNamesStayTextInUppaalAndCcs() throws Exception {
        String path = Specimen.ODD_NAMES.write(folder);

        assertThat(new UppaalReader(export(path, Format.UPPAAL))
                        .document
                        .getDocumentElement()
                        .getTextContent())
                .contains(Specimen.ODD_NAME, "]]> */ // proc x = nil");
        assertThat(export(path, Format.CCS).lines().filter(line -> line.contains("proc x") || line.contains("<c>")))
                .hasSizeGreaterThan(1)
                .allMatch(line -> line.startsWith("* "));
    }

    @ParameterizedTest
    @EnumSource(names = {"MISSING_REPLY", "TERMINATION", "ODD_NAMES"})
    void graphvizReadsTheMachinesOfTheModel(Specimen specimen) throws Exception {
        String path = specimen.write(folder);
        JsonNode graph = new ObjectMapper().readTree(graphviz(path, "-Tjson0"));
        List<Lts> machines = new ArrayList<>();
        for (JsonNode box : graph.get("objects")) {
            if (box.has("nodes") && !box.has("subgraphs")) {
                machines.add(machine(graph, box));
            }
        }

        assertThat(Systems.areEquivalent(
                        Systems.of(new Network(machines)),
                        Systems.of(models(path).get(0).network())))
                .isTrue();
    }

    private static Lts machine(JsonNode graph, JsonNode box) {
        Lts.Builder lts = new Lts.Builder("");
        Map<Integer, Integer> states = new HashMap<>();
        for (JsonNode node : box.get("nodes")) {
            boolean isError =
                    graph.get("objects").get(node.asInt()).get("label").asText().equals("ERROR");
            states.put(node.asInt(), isError ? Lts.ERROR : lts.addState(""));
        }
        for (JsonNode edge : graph.get("edges")) {
            if (states.containsKey(edge.get("tail").asInt())) {
                for (String line : edge.get("label").asText().split("\\\\n", -1)) {
                    lts.addTransition(
                            states.get(edge.get("tail").asInt()),
                            lts.action(line.split(":", 2)[0]),
                            states.get(edge.get("head").asInt()));
                }
            }
        }
        return lts.build();
    }

    @Test
    void graphvizDrawsUsersNamesAsTheyAre() throws Exception {
        String svg = graphviz(Specimen.ODD_NAMES.write(folder), "-Tsvg").replaceFirst("(?s)<!DOCTYPE.*?>", "");
        String drawn = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getDocumentElement()
                .getTextContent();

        assertThat(drawn).contains(Specimen.ODD_NAME, "t:is('\"\\N &amp; ]]> */ // proc x = nil')");
    }

    private String graphviz(String path, String output) throws Exception {
        boolean isInstalled = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, "dot")));
        assumeTrue(isInstalled || "true".equals(System.getenv("CI")), "Graphviz is not installed");
        Path file = Files.writeString(folder.resolve("model.dot"), export(path, Format.DOT));
        Path errors = folder.resolve("errors.txt");
        Process dot = new ProcessBuilder("dot", output, file.toString())
                .redirectError(errors.toFile())
                .start();
        String text = new String(dot.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(dot.waitFor()).as(Files.readString(errors)).isZero();
        return text;
    }

    /** A shop with a flow of this many branches, each of which can end all the others. */
    private String widened(int branches) throws Exception {
        Path copy = Files.createDirectory(folder.resolve("wide" + branches));
        Specimen.DEADLOCK.write(copy);
        Path shop = copy.resolve("shop.bpel");
        String branch =
                "<if><condition>t:ok()</condition><wait><for>'PT1S'</for></wait><else><throw faultName='t:no'/></else></if>";
        Files.writeString(
                shop, Files.readString(shop).replaceFirst("<if>", "<flow>" + branch.repeat(branches) + "</flow><if>"));
        return copy.toString();
    }

    @ParameterizedTest
    @EnumSource
    void tenTimesTheBpelIsAboutTenTimesTheText(Format format) throws Exception {
        assertThat(export(widened(200), format).length())
                .isLessThan(11 * export(widened(20), format).length());
    }
}
