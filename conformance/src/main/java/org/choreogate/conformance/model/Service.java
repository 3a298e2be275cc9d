package org.choreogate.conformance.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * Something that takes SOAP requests.
 *
 * @param name the WSDL service's local name or, without one, the port type's; unique in a model
 * @param aliases its WSDL service and port types, each as {@code {namespace}name}, and its local name
 * @param addresses the locations of its {@code soap:address}es
 * @param paths the paths of those addresses
 * @param callback whether a process calls it to answer an earlier message, at an address such as {@code wsa:ReplyTo}
 */
public record Service(String name, List<String> aliases, List<String> addresses, List<String> paths, boolean callback) {
    /** The words by which a user can mean one of its operations: the service, or {@code service/operation}. */
    public Stream<String> targets(String operation) {
        return Stream.concat(Stream.of(name), aliases.stream()).flatMap(own -> Stream.of(own, own + "/" + operation));
    }
}
