package org.choreogate.conformance.model;

import java.util.List;

/** All that a monitor needs to know of a deployment. Get one from {@link MonitorFile} or the gate's export. */
public record MonitorModel(List<Service> services) {}
