package org.choreogate.integration.oracle;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.choreogate.integration.builder.Act;
import org.choreogate.integration.builder.Acts;
import org.choreogate.integration.builder.Composition;
import org.choreogate.integration.builder.Contracts;
import org.choreogate.integration.builder.Terms;

/**
 * A composition as the interpreter sees it. The open client starts the first process. A process may run more than once
 * only if it is a mere service, so that it is always plain which instance a message is meant for.
 */
record Program(Map<String, Site> roots, Contracts contracts, Set<String> startPorts, Set<String> services) {
    static Program of(Composition composition) {
        Map<String, Act> processes = composition.processes();
        Map<String, Site> roots = new LinkedHashMap<>();
        Set<String> ports = new HashSet<>();
        Set<String> startPorts = new HashSet<>();
        Set<String> services = new HashSet<>(processes.keySet());
        processes.forEach((name, body) -> {
            roots.put(name, Site.of(ScopeNode.withDefaults(body instanceof Act.Scope ? body : Acts.scope(body))));
            for (Act.Receive receive : Terms.all(body, Act.Receive.class)) {
                String port = World.port(receive.partner(), name, receive.operation());
                ports.add(port);
                if (receive.starts()) {
                    startPorts.add(port);
                } else {
                    services.remove(name);
                }
            }
        });
        processes.forEach((name, body) -> {
            for (Act.Invoke invoke : Terms.all(body, Act.Invoke.class)) {
                if (processes.containsKey(invoke.partner())) {
                    services.remove(name);
                    if (!ports.contains(World.port(name, invoke.partner(), invoke.operation()))) {
                        throw new OutOfReach("an operation is never received");
                    }
                }
            }
        });
        return new Program(roots, composition.contracts(), startPorts, services);
    }
}
