package org.choreogate.gate.page;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.page.ProtocolSections.Side;
import org.choreogate.gate.party.Adapted;
import org.choreogate.gate.party.Roster;
import org.choreogate.gate.party.Tie;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.report.PlainText;
import org.choreogate.gate.result.Change;
import org.choreogate.gate.result.Finding;
import org.choreogate.gate.result.Result;

/** The reports on one checked deployment: one for its owner, and one for each organization. Each is one HTML file. */
public final class Reports {
    private static final int MOST_PROTOCOLS_IN_INDEX = 40;

    private final Result result;
    private final boolean failures;
    private final Roster roster;
    private final Orders orders;
    private final ProtocolSections protocols;
    private final Inputs inputs;
    private final Involvements checked;
    private final Optional<Involvements> observed;

    /** By organization, the ties that it is a side of. */
    private final Map<String, List<Tie>> ties;

    private final Map<String, String> files;

    /**
     * @param failures whether the check let any invoke and any assign fail
     * @param traffic the findings in observed traffic, if any is observed
     * @param limits for working out protocols; one that does not fit is left out
     */
    public Reports(
            Deployment deployment, Result result, boolean failures, Optional<List<Finding>> traffic, Limits limits)
            throws UnusableInputException {
        this.result = result;
        this.failures = failures;
        ties = new TreeMap<>();
        roster = new Roster(deployment);
        orders = new Orders(deployment, roster, limits);
        protocols = new ProtocolSections(orders, new Adapted(deployment));
        inputs = new Inputs(deployment);
        checked = new Involvements(result.findings(), Involvement.Standing.COUNTING, result.excused(), roster);
        observed = observed(traffic, roster);
        roster.processes().forEach(process -> tiesOf(roster.organizationOf(process)));
        for (Tie tie : roster.ties()) {
            new LinkedHashSet<>(List.of(ownerOf(tie), partnerOf(tie)))
                    .forEach(side -> tiesOf(side).add(tie));
        }
        for (Change change : result.changes().orElse(List.of())) {
            if (!change.partner().isEmpty() && change.effect() != Change.Effect.SAFE) {
                tiesOf(roster.organizationOf(change.partner(), change.process()));
            }
        }
        files = FileNames.of(ties.keySet());
    }

    private Reports(Reports others, Optional<List<Finding>> traffic) {
        result = others.result;
        failures = others.failures;
        roster = others.roster;
        orders = others.orders;
        protocols = others.protocols;
        inputs = others.inputs;
        checked = others.checked;
        ties = others.ties;
        files = others.files;
        observed = observed(traffic, roster);
    }

    /** The same reports with other findings in traffic. They share all that has been worked out. */
    public Reports withTraffic(Optional<List<Finding>> traffic) {
        return new Reports(this, traffic);
    }

    private static Optional<Involvements> observed(Optional<List<Finding>> traffic, Roster roster) {
        return traffic.map(findings -> new Involvements(findings, Involvement.Standing.OBSERVED, List.of(), roster));
    }

    private List<Tie> tiesOf(String organization) {
        return ties.computeIfAbsent(organization, key -> new ArrayList<>());
    }

    private String ownerOf(Tie tie) {
        return roster.organizationOf(tie.name());
    }

    private String partnerOf(Tie tie) {
        return roster.organizationOf(tie.partner(), tie.name());
    }

    /** In the order of their names. */
    public List<String> organizations() {
        return List.copyOf(ties.keySet());
    }

    /** The name of the file by which the index links to an organization's report. */
    public String fileOf(String organization) {
        return Objects.requireNonNull(files.get(organization), organization);
    }

    /** The report that may be sent to one of the {@link #organizations}. */
    public String of(String organization) {
        List<Tie> own = Objects.requireNonNull(ties.get(organization), organization);
        List<Side> sides = sides(own, tie -> partnerOf(tie).equals(organization));
        orders.prepare(sides.stream().map(Side::tie).toList());
        PartnerPage page = page(organization, checked);
        Map<String, Object> sheet = new HashMap<>(Map.of("isOwner", false, "failures", failures));
        sheet.put("heading", page.heading());
        sheet.put("cards", page.cards());
        sheet.put("protocols", protocols.of(sides, Integer.MAX_VALUE));
        sheet.put("unchecked", page.unchecked());
        sheet.put("inputs", inputs.ofPartner(own));
        result.changes().ifPresent(changes -> sheet.put("differences", page.differences(changes)));
        observed.ifPresent(
                traffic -> sheet.put("traffic", page(organization, traffic).cards()));
        return ResultsPage.render("Compatibility report for " + PlainText.of(organization), List.of(sheet));
    }

    /** A party keeps the order that the process at the other end has. If there is none, its own is shown. */
    private static List<Side> sides(List<Tie> ties, Predicate<Tie> isPartner) {
        Set<List<String>> mirrored = ties.stream()
                .filter(isPartner)
                .map(tie -> List.of(tie.partner(), tie.name()))
                .collect(Collectors.toSet());
        return ties.stream()
                .filter(tie -> isPartner.test(tie) || !mirrored.contains(List.of(tie.name(), tie.partner())))
                .map(tie -> new Side(tie, !isPartner.test(tie)))
                .toList();
    }

    private PartnerPage page(String organization, Involvements involvements) {
        return new PartnerPage(organization, result, involvements.of(organization), roster);
    }

    /** The owner's report. It shows everything, and links to the others. */
    public String index() {
        orders.prepare(roster.ties());
        Map<String, Object> sheet = ResultsPage.sheet(result, checked::actors);
        List<Model.Party> parties = new ArrayList<>();
        for (String organization : organizations()) {
            Model.Heading heading = page(organization, checked).heading();
            parties.add(new Model.Party(
                    heading.title(),
                    fileOf(organization),
                    heading.status(),
                    heading.grades(),
                    Grades.tally(checked.owedBy(organization))));
        }
        parties.sort(Comparator.comparingInt(party ->
                List.of("bad", "unknown", "warn", "good").indexOf(party.status().tone())));
        sheet.put("parties", parties);
        sheet.put("failures", failures);
        List<Model.Protocol> all = protocols.of(sides(roster.ties(), tie -> true), MOST_PROTOCOLS_IN_INDEX + 1);
        sheet.put("protocols", all.subList(0, Math.min(all.size(), MOST_PROTOCOLS_IN_INDEX)));
        sheet.put("hasMoreProtocols", all.size() > MOST_PROTOCOLS_IN_INDEX);
        sheet.put("inputs", inputs.ofOwner());
        observed.ifPresent(traffic -> sheet.put(
                "traffic",
                traffic.findings().stream()
                        .map(finding -> ResultsPage.card(finding, traffic.actors(finding), ""))
                        .toList()));
        return ResultsPage.render("Compatibility report", List.of(sheet));
    }

    /**
     * Writes {@code index.html} and each organization's file, and nothing outside the folder.
     *
     * @return the index
     * @throws UnusableInputException if a file cannot be written
     */
    public Path writeTo(Path folder) throws UnusableInputException {
        OutputFiles.replace(folder.resolve(FileNames.INDEX), index());
        for (String organization : organizations()) {
            OutputFiles.replace(folder.resolve(fileOf(organization)), of(organization));
        }
        return folder.resolve(FileNames.INDEX);
    }
}
