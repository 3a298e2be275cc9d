package org.choreogate.bpel.engines;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Party;
import org.choreogate.bpel.wiring.End;
import org.choreogate.bpel.wiring.Routes;
import org.choreogate.bpel.wiring.Uses;
import org.choreogate.bpel.xml.XmlElement;

/** The {@code bpel.xml} of Oracle BPEL Process Manager 10g: a link's WSDL location names the process that it reaches. */
final class OracleSuitcases implements Engine {
    /** {@code /orabpel/domain/process/...} */
    private static final Pattern PROCESS_URL = Pattern.compile("/orabpel/(?!xmllib/)[^/]+/([^/?]+)");

    /** From the one that decides at run time to the one that the designer reads. */
    private static final List<String> PROPERTIES = List.of("location", "wsdlRuntimeLocation", "wsdlLocation");

    private static List<Document> descriptors(Estate estate) {
        return estate.descriptors("BPELSuitcase", "bpel.xml");
    }

    @Override
    public Stream<SourceFile> routedByAddress(Estate estate) {
        return estate.sources(descriptors(estate), "BPELProcess");
    }

    @Override
    public void describe(Estate estate, Routes routes) {
        for (Document suitcase : descriptors(estate)) {
            for (XmlElement process : suitcase.root().children("BPELProcess")) {
                estate.partyAt(suitcase, process.token("src"))
                        .ifPresent(party -> describe(suitcase, process, party, estate, routes));
            }
        }
    }

    private static void describe(Document suitcase, XmlElement process, Party party, Estate estate, Routes routes) {
        routes.describe(party);
        for (End end : End.declared(party)) {
            if (end.takes() && (!end.sends() || !estate.uses.has(end, Uses.Use.OPENS))) {
                routes.listen(
                        end,
                        address(process.token("id"), end.link().declaration().myPortType()));
            }
            if (estate.uses.has(end, Uses.Use.STARTS)) {
                routes.listen(end, "orabpel start " + process.token("id"));
            }
        }
        for (XmlElement binding : process.grandchildren("partnerLinkBindings", "partnerLinkBinding")) {
            List<String> locations = PROPERTIES.stream()
                    .flatMap(name -> binding.children("property").stream()
                            .filter(property -> property.token("name").equals(name)))
                    .map(property -> property.text().strip())
                    .toList();
            Optional<String> target = locations.stream()
                    .flatMap(location -> Stream.concat(Stream.of(location), locationsIn(suitcase, location, estate)))
                    .map(PROCESS_URL::matcher)
                    .filter(Matcher::find)
                    .map(url -> url.group(1))
                    .findFirst();
            End.of(party, binding.token("name"))
                    .filter(end -> !estate.uses.has(end, Uses.Use.ANSWERS))
                    .ifPresent(end -> {
                        if (target.isPresent()) {
                            Optional<QName> portType = end.link().declaration().partnerPortType();
                            routes.send(end, List.of(address(target.get(), portType), "orabpel start " + target.get()));
                        } else if (locations.stream().noneMatch(location -> location.startsWith("http"))) {
                            routes.leaveToTypes(end);
                        }
                    });
        }
    }

    /** The addresses and imports in a WSDL document that lies beside a descriptor. */
    static Stream<String> locationsIn(Document descriptor, String location, Estate estate) {
        return estate.resolver.file(descriptor.file(), location).flatMap(estate.documents::tryRead).stream()
                .flatMap(wsdl ->
                        Stream.concat(wsdl.root().find("address").stream(), wsdl.root().children("import").stream()))
                .map(element -> element.token("location"));
    }

    private static String address(String process, Optional<QName> portType) {
        return "orabpel port type " + process + " "
                + portType.map(QName::toString).orElse("");
    }
}
