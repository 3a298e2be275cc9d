package org.choreogate.routes.proxy;

import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/** Makes an upstream's WSDL, schemas and redirects point at the proxy. Namespaces and all other text stay. */
record Descriptions(ProxyConfiguration configuration, Route route, String proxy) {
    private static final Pattern QUERY =
            Pattern.compile("(?i)(?:[?&](?:wsdl2?|singlewsdl|xsd)(?:$|[=&]))|\\.(?:wsdl|xsd)(?:$|\\?)");
    private static final Pattern ATTRIBUTE = Pattern.compile("\\s([^\\s=]+)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)')");
    private static final Set<String> REFERRING = Set.of("import", "include", "redefine", "override");

    /** @param endpoint whether it is where a service listens, rather than where a document is */
    private record Mention(int start, int end, URI address, boolean endpoint) {}

    static boolean areAskedFor(Call call) {
        return HttpMethod.GET.equals(call.method())
                && QUERY.matcher(call.target()).find();
    }

    Answer rewrite(Answer answer) {
        return XmlText.of(
                        answer.body().payload(answer.headers()),
                        configuration.monitor().options().maxBodyBytes())
                .flatMap(document -> document.edited(edits(mentions(document))))
                .map(answer::withBody)
                .orElse(answer);
    }

    String relocate(String location) {
        if (route.toCaller()) {
            return location;
        }
        if (location.startsWith("/") && !location.startsWith("//")) {
            return URI.create(proxy).getRawPath() + location;
        }
        return Addresses.parse(location)
                .filter(address -> Addresses.origin(address).equals(Addresses.origin(route.upstream())))
                .map(address -> proxy + Addresses.target(address))
                .orElse(location);
    }

    /** An engine often names itself otherwise than the proxy does; the address that it gives for this service says how. */
    private List<XmlText.Edit> edits(List<Mention> mentions) {
        Set<String> own = new HashSet<>(Set.of(Addresses.origin(route.upstream())));
        for (Mention mention : mentions) {
            if (isThisService(mention.address())) {
                own.add(Addresses.origin(mention.address()));
            }
        }
        List<XmlText.Edit> edits = new ArrayList<>();
        for (Mention mention : mentions) {
            var service =
                    Route.service(configuration.monitor(), mention.address().getRawPath());
            Optional<URI> upstream = configuration.upstreams().of(service);
            boolean sameServer =
                    own.contains(Addresses.origin(mention.address())) && upstream.equals(Optional.of(route.upstream()));
            boolean routedApart = mention.endpoint()
                    && service.filter(known ->
                                    configuration.upstreams().byService().containsKey(known.name()))
                            .isPresent();
            if (sameServer || routedApart) {
                edits.add(
                        new XmlText.Edit(mention.start(), mention.end(), proxy + Addresses.target(mention.address())));
            }
        }
        return edits;
    }

    private boolean isThisService(URI address) {
        return address.getRawPath().equals(route.path())
                || (route.service().isPresent()
                        && route.service().equals(Route.service(configuration.monitor(), address.getRawPath())));
    }

    private static List<Mention> mentions(XmlText document) {
        List<Mention> mentions = new ArrayList<>();
        try {
            XMLStreamReader2 reader = document.reader();
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT) {
                    mentionsIn(reader, document.text(), mentions);
                }
            }
        } catch (XMLStreamException unreadable) {
            return List.of();
        }
        return mentions;
    }

    private static void mentionsIn(XMLStreamReader2 reader, String text, List<Mention> mentions)
            throws XMLStreamException {
        String element = reader.getLocalName();
        int tagStart = (int) reader.getLocationInfo().getStartingCharOffset();
        int tagEnd = (int) reader.getLocationInfo().getEndingCharOffset();
        if (element.equals("Address")
                && String.valueOf(reader.getNamespaceURI()).contains("addressing")) {
            XmlText.Edit content = XmlText.content(reader);
            Addresses.parse(content.text())
                    .ifPresent(found -> mentions.add(new Mention(content.start(), content.end(), found, true)));
        } else if (element.equals("address") || REFERRING.contains(element)) {
            Matcher attribute = ATTRIBUTE.matcher(text).region(tagStart, tagEnd);
            while (attribute.find()) {
                String name = attribute.group(1);
                int value = attribute.group(2) == null ? 3 : 2;
                if (name.equals("location") || name.equals("schemaLocation")) {
                    Addresses.parse(reader.getAttributeValue("", name))
                            .ifPresent(found -> mentions.add(new Mention(
                                    attribute.start(value), attribute.end(value), found, element.equals("address"))));
                }
            }
        }
    }
}
