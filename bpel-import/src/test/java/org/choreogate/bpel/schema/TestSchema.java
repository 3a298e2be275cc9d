package org.choreogate.bpel.schema;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Validator;
import org.apache.xerces.jaxp.validation.XMLSchemaFactory;
import org.choreogate.bpel.schema.compare.Difference;
import org.choreogate.bpel.schema.compare.Inclusion;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xml.XmlReader;
import org.xml.sax.SAXException;

/** A schema with the global element {@code m}, as this project reads it and as Xerces does. */
final class TestSchema {
    final String text;
    final Schemas schemas;
    private Validator validator;

    TestSchema(String components) {
        text = "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'"
                + " elementFormDefault='qualified'>" + components + "</schema>";
        schemas = new Schemas(List.of(parse("test.xsd", text)));
    }

    static XmlElement parse(String file, String xml) {
        try {
            return XmlReader.read(file, xml.getBytes(StandardCharsets.UTF_8));
        } catch (ReadException e) {
            throw new AssertionError(xml, e);
        }
    }

    Optional<Difference> sentTo(TestSchema receiver) {
        QName root = new QName("urn:t", "m");
        return Inclusion.difference(
                List.of(schemas.element(root)), schemas, List.of(receiver.schemas.element(root)), receiver.schemas);
    }

    boolean compiles() {
        try {
            if (validator == null) {
                validator = new XMLSchemaFactory()
                        .newSchema(new StreamSource(new StringReader(text)))
                        .newValidator();
            }
            return true;
        } catch (SAXException e) {
            return false;
        }
    }

    boolean validates(String xml) {
        if (!compiles()) {
            throw new AssertionError("Not a schema: " + text);
        }
        try {
            validator.validate(new StreamSource(new StringReader(xml)));
            return true;
        } catch (SAXException e) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
