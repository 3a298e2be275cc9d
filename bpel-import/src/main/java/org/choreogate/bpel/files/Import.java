package org.choreogate.bpel.files;

import java.util.Optional;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;

/**
 * An import or include in a process, a WSDL document or a schema.
 *
 * @param document what it leads to, if that was found and could be read
 * @param failure why a file that was found could not be read
 */
public record Import(
        XmlElement element,
        Optional<String> namespace,
        Optional<String> location,
        Optional<Document> document,
        Optional<ReadException> failure) {}
