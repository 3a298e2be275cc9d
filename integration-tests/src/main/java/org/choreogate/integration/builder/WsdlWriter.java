package org.choreogate.integration.builder;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.integration.builder.Contracts.Offer;

/** Writes one WSDL file for each two parties that talk, and one for the messages that all operations share. */
final class WsdlWriter {
    private static final String MESSAGES =
            """
            <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' xmlns:xs='http://www.w3.org/2001/XMLSchema'
                xmlns:prop='http://docs.oasis-open.org/wsbpel/2.0/varprop'
                xmlns:m='urn:built:messages' targetNamespace='urn:built:messages'>
            %s<prop:property name='key' type='xs:string'/>
            <prop:propertyAlias propertyName='m:key' messageType='m:note' part='key'/>
            <message name='note'><part name='key' type='xs:string'/><part name='text' type='xs:string'/>%s</message>
            <message name='problem'><part name='text' type='xs:string'/></message>
            </definitions>
            """;
    private static final String RECORD =
            """
            <xs:simpleType name='code%1$d'><xs:restriction base='xs:string'><xs:pattern value='[A-Z]{2}[0-9]{4}'/>
            </xs:restriction></xs:simpleType>
            <xs:complexType name='record%1$d'><xs:sequence>
            <xs:element name='code' type='m:code%1$d'/><xs:element name='since' type='xs:date' minOccurs='0'/>
            <xs:choice><xs:element name='amount' type='xs:decimal'/><xs:element name='waived' type='xs:boolean'/></xs:choice>
            %2$s</xs:sequence><xs:attribute name='revision' type='xs:int'/></xs:complexType>
            """;
    private static final String PAIR =
            """
            <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' xmlns:soap='http://schemas.xmlsoap.org/wsdl/soap/'
                xmlns:link='http://docs.oasis-open.org/wsbpel/2.0/plnktype' xmlns:m='urn:built:messages'
                xmlns:here='urn:built:%1$s' targetNamespace='urn:built:%1$s'>
            <link:partnerLinkType name='%1$s'>%2$s</link:partnerLinkType>
            <import namespace='urn:built:messages' location='messages.wsdl'/>
            %3$s</definitions>
            """;
    private static final String PORT =
            """
            <portType name='%1$s'>
            %2$s</portType>
            <binding name='%1$s' type='here:%1$s'>
            <soap:binding style='rpc' transport='http://schemas.xmlsoap.org/soap/http'/>
            %3$s</binding>
            <service name='%1$s'><port name='soap' binding='here:%1$s'>
            <soap:address location='http://localhost:8080/%4$s/%1$s'/></port></service>
            """;
    private static final String BODY = "<soap:body use='literal' namespace='urn:built:messages'/>";

    private WsdlWriter() {}

    static Map<String, String> files(Contracts contracts) {
        Map<String, String> files = new LinkedHashMap<>(Map.of("messages.wsdl", MESSAGES.formatted("", "")));
        for (String one : contracts.parties()) {
            for (String other : contracts.partners(one)) {
                files.computeIfAbsent(Contracts.pair(one, other) + ".wsdl", file -> pair(one, other, contracts));
            }
        }
        return files;
    }

    /** The shared messages, where a note also has a record. Its types make a binary tree. */
    static String messagesWithRecord(int types) {
        StringBuilder schema = new StringBuilder("<types><xs:schema targetNamespace='urn:built:messages'>\n");
        for (int type = 1; type <= types; type++) {
            StringBuilder children = new StringBuilder();
            for (int child = 2 * type; child <= Math.min(2 * type + 1, types); child++) {
                children.append("<xs:element name='part%d' type='m:record%1$d' minOccurs='0'/>".formatted(child));
            }
            schema.append(RECORD.formatted(type, children));
        }
        return MESSAGES.formatted(schema + "</xs:schema></types>\n", "<part name='record' type='m:record1'/>");
    }

    private static String pair(String one, String other, Contracts contracts) {
        StringBuilder roles = new StringBuilder();
        StringBuilder ports = new StringBuilder();
        for (String provider : List.of(one, other)) {
            Map<String, Offer> operations = contracts.operations(provider.equals(one) ? other : one, provider);
            if (!operations.isEmpty()) {
                roles.append("<link:role name='%1$s' portType='here:%1$s'/>".formatted(provider));
                ports.append(port(provider, operations, Contracts.pair(one, other)));
            }
        }
        return PAIR.formatted(Contracts.pair(one, other), roles, ports);
    }

    private static String port(String provider, Map<String, Offer> operations, String pair) {
        StringBuilder declared = new StringBuilder();
        StringBuilder bound = new StringBuilder();
        operations.forEach((name, offer) -> {
            declared.append("<operation name='" + name + "'><input message='m:note'/>");
            bound.append("<operation name='" + name + "'><soap:operation soapAction=''/><input>" + BODY + "</input>");
            if (offer.answered()) {
                declared.append("<output message='m:note'/>");
                bound.append("<output>" + BODY + "</output>");
            }
            for (String fault : offer.faults()) {
                declared.append("<fault name='" + fault + "' message='m:problem'/>");
                bound.append("<fault name='%1$s'><soap:fault name='%1$s' use='literal'/></fault>".formatted(fault));
            }
            declared.append("</operation>\n");
            bound.append("</operation>\n");
        });
        return PORT.formatted(provider, declared, bound, pair);
    }
}
