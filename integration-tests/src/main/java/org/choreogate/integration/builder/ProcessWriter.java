package org.choreogate.integration.builder;

/** Writes a process: its imports and declarations, around what {@link ActivityWriter} makes of its body. */
final class ProcessWriter {
    private static final String PROCESS =
            """
            <process name='%s' targetNamespace='urn:built:processes' suppressJoinFailure='yes'
                xmlns='http://docs.oasis-open.org/wsbpel/2.0/process/executable'
                xmlns:bpel='http://docs.oasis-open.org/wsbpel/2.0/process/executable'
                xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:own='urn:built:processes'
                xmlns:ext='urn:built:functions' xmlns:m='urn:built:messages'>
            %s<partnerLinks>
            %s</partnerLinks>
            <variables>
            <variable name='note' messageType='m:note'/>
            %s</variables>
            <correlationSets><correlationSet name='conversation' properties='m:key'/></correlationSets>
            %s</process>
            """;

    private ProcessWriter() {}

    static String write(String name, Act body, Contracts contracts) {
        StringBuilder imports = new StringBuilder(importOf("messages"));
        StringBuilder links = new StringBuilder();
        for (String partner : contracts.partners(name)) {
            String pair = Contracts.pair(name, partner);
            imports.append(importOf(pair));
            links.append("<partnerLink name='%s' xmlns:w='urn:built:%s' partnerLinkType='w:%2$s'%s%s/>\n"
                    .formatted(
                            partner,
                            pair,
                            contracts.operations(partner, name).isEmpty() ? "" : " myRole='" + name + "'",
                            contracts.operations(name, partner).isEmpty() ? "" : " partnerRole='" + partner + "'"));
        }
        long starts = Terms.all(body, Act.Receive.class).stream()
                .filter(Act.Receive::starts)
                .count();
        ActivityWriter activities = new ActivityWriter(name, starts > 1);
        String content = body instanceof Act.Scope root ? activities.content(root) : activities.write(body);
        return PROCESS.formatted(name, imports, links, activities.variables(), content);
    }

    private static String importOf(String file) {
        return "<import namespace='urn:built:%1$s' location='%1$s.wsdl' importType='http://schemas.xmlsoap.org/wsdl/'/>\n"
                .formatted(file);
    }
}
