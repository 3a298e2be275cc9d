package org.choreogate.connector.adaptation;

/** One operation of one service. */
public record Endpoint(String service, String operation) {
    @Override
    public String toString() {
        return service + "/" + operation;
    }
}
