package org.choreogate.bpel.source;

import java.util.List;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Import;
import org.choreogate.bpel.wsdl.Definitions;
import org.choreogate.bpel.xml.XmlElement;
import org.jspecify.annotations.Nullable;

/**
 * One process file. Two are equal only if they are the same object.
 *
 * @param imports its own imports of WSDL documents and schemas
 * @param imported what its imports define, at any depth
 * @param definitions the same, and the nearest WSDL documents that define what it uses without importing it
 * @param subProcesses the files of the Oracle sub-processes that it calls
 */
public record ProcessSource(
        Document document,
        Dialect dialect,
        List<Import> imports,
        Definitions imported,
        Definitions definitions,
        List<Document> subProcesses) {
    /** The {@code process} element. */
    public XmlElement root() {
        return document.root();
    }

    public QName name() {
        String name = root().token("name");
        return new QName(
                document.targetNamespace(), name.isEmpty() ? document.file().fileName() : name);
    }

    public boolean isAbstract() {
        return dialect == Dialect.ABSTRACT || root().token("abstractProcess").equals("yes");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return document.file().key().hashCode();
    }

    @Override
    public String toString() {
        return document.toString();
    }
}
