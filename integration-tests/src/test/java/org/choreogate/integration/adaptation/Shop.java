package org.choreogate.integration.adaptation;

import static org.choreogate.integration.builder.Acts.forClient;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Composition;

/** A built process between an open client and an open depot. All its messages have a key, and an audit takes notes. */
final class Shop {
    static final int NOTES = 6;

    private static final String AUDIT =
            """
            <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' xmlns:soap='http://schemas.xmlsoap.org/wsdl/soap/'
                xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:a='urn:audit' targetNamespace='urn:audit'>
            <types><xs:schema targetNamespace='urn:audit'>%s</xs:schema></types>
            %s<portType name='audit'>%s</portType>
            <binding name='audit' type='a:audit'><soap:binding style='document'/>%s</binding>
            <service name='audit'><port name='soap' binding='a:audit'>
            <soap:address location='http://localhost:8080/audit'/></port></service>
            </definitions>""";

    private Shop() {}

    static Sample of(Path folder, Act... steps) throws IOException {
        return of(folder, new Composition().process("shop", forClient(steps)));
    }

    static Sample of(Path folder, Composition composition) throws IOException {
        return new Sample(composition.writeTo(folder))
                .with(
                        "audit.wsdl",
                        AUDIT.formatted(
                                each("<xs:element name='n#'/>"),
                                each("<message name='n#'><part name='body' element='a:n#'/></message>"),
                                each("<operation name='n#'><input message='a:n#'/></operation>"),
                                each("<operation name='n#'><input><soap:body use='literal'/></input></operation>")));
    }

    private static String each(String text) {
        return IntStream.range(0, NOTES)
                .mapToObj(note -> text.replace("#", "" + note))
                .collect(Collectors.joining());
    }

    static String note(int number) {
        return "<notify service='audit' operation='n" + number + "'/>";
    }

    static String chart(String name, String... lines) {
        return "@startuml " + name + "\nparticipant depot <<open>>\nparticipant client <<open>>\n"
                + String.join("\n", lines) + "\n@enduml\n";
    }

    /** They accept a note and an operation that begins with {@code tell}, and answer any other. */
    static Partners partners() throws IOException {
        return new Partners(request ->
                request.service().equals("audit") || operation(request).startsWith("tell")
                        ? ""
                        : envelope(operation(request) + "Response", Partners.field("key", request.body())));
    }

    /** Sends a request through the proxy, as the client does to the shop or the shop to the depot. */
    static int send(Partners partners, String provider, String operation, String key) {
        String path = provider.equals("shop") ? "/client-shop/shop" : "/depot-shop/depot";
        return partners.post(path, envelope(operation, key)).status();
    }

    /** The operations of the requests that have arrived for a conversation. */
    static List<String> arrived(Partners partners, String key) {
        return partners.requests.stream()
                .filter(request -> Partners.field("key", request.body()).equals(key))
                .map(Shop::operation)
                .toList();
    }

    static String envelope(String element, String key) {
        return ("<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body><m:%s"
                        + " xmlns:m='urn:built:messages'><key>%s</key><text/></m:%1$s></e:Body></e:Envelope>")
                .formatted(element, key);
    }

    private static String operation(Partners.Request request) {
        return request.body().replaceFirst("(?s).*Body><(?:m:)?(\\w+).*", "$1");
    }
}
