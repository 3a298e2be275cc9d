package org.choreogate.cxf;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.apache.cxf.endpoint.Endpoint;
import org.apache.cxf.message.Message;
import org.apache.cxf.service.model.EndpointInfo;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.model.Service;

/** Finds the model's service for a CXF endpoint: by its WSDL service, else by its path, else by its port type. */
final class ServiceNames {
    /** Holds for as long as the model has these services. */
    private record Found(List<Service> among, Optional<String> name) {}

    private final Monitor monitor;
    private final String property;

    ServiceNames(Monitor monitor, String property) {
        this.monitor = monitor;
        this.property = property;
    }

    Optional<String> of(Message request) {
        if ("GET".equals(request.get(Message.HTTP_REQUEST_METHOD))) {
            return Optional.empty();
        }
        Endpoint endpoint = request.getExchange().getEndpoint();
        if (endpoint == null) {
            // Endpoints that share an address are told apart only after the body has been read.
            return monitor.serviceAt(String.valueOf(request.get(Message.REQUEST_URI)))
                    .map(Service::name);
        }
        List<Service> services = monitor.services();
        if (endpoint.get(property) instanceof Found found && found.among().equals(services)) {
            return found.name();
        }
        EndpointInfo info = endpoint.getEndpointInfo();
        Optional<String> name = named(services, info.getService().getName())
                .or(() -> at(info.getAddress()))
                .or(() -> Optional.ofNullable(info.getInterface()).flatMap(type -> named(services, type.getName())))
                .map(Service::name);
        endpoint.put(property, new Found(services, name));
        return name;
    }

    private Optional<Service> at(String address) {
        try {
            return Optional.ofNullable(address)
                    .map(URI::create)
                    .map(URI::getRawPath)
                    .flatMap(monitor::serviceAt);
        } catch (IllegalArgumentException notAnAddress) {
            return Optional.empty();
        }
    }

    /** A port type that several services share names none of them. */
    private static Optional<Service> named(List<Service> services, QName name) {
        List<Service> matching = services.stream()
                .filter(service -> service.aliases().contains(String.valueOf(name)))
                .toList();
        return matching.size() == 1 ? Optional.of(matching.get(0)) : Optional.empty();
    }
}
