package org.choreogate.routes.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import net.sf.saxon.s9api.Destination;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.SaxonApiUncheckedException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmDestination;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import org.choreogate.conformance.Payload;
import org.choreogate.conformance.contract.Budget;
import org.choreogate.conformance.contract.Sandbox;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.UnreadableException;

/** Makes one element of another. Each method throws {@link Inapplicable} if it cannot. */
final class Stylesheets {
    private static final XsltExecutable SPLICE = builtIn(
            """
            <xsl:param name="old"/><xsl:param name="new"/>
            <xsl:mode on-no-match="shallow-copy"/>
            <xsl:template match="*[. is $old]"><xsl:copy-of select="$new"/></xsl:template>""");

    private static final XsltExecutable RENAME = builtIn(
            """
            <xsl:param name="name"/><xsl:param name="namespace"/><xsl:param name="inside"/>
            <xsl:mode on-no-match="shallow-copy"/>
            <xsl:template match="*[namespace-uri() = ('', namespace-uri(/*))]">
              <xsl:element name="{if (parent::*) then local-name() else $name}"
                           namespace="{if (parent::*) then $inside else $namespace}">
                <xsl:copy-of select="namespace::*[name()], @*"/>
                <xsl:apply-templates/>
              </xsl:element>
            </xsl:template>""");

    private Stylesheets() {}

    private static XsltExecutable builtIn(String templates) {
        String text = "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>" + templates
                + "</xsl:stylesheet>";
        return Sandbox.stylesheet(new ByteArrayInputStream(text.getBytes(UTF_8)), "built in");
    }

    /** A user's stylesheet sees the element as a document of its own, and must give one of at most so many bytes. */
    static XdmNode apply(XsltExecutable stylesheet, XdmNode element, Map<String, XdmValue> parameters, int limit) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        AtomicBoolean isTooLong = new AtomicBoolean();
        Serializer out = serializer(UTF_8);
        out.setOutputStream(new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] more, int offset, int length) {
                if (bytes.size() > limit - length) {
                    isTooLong.set(true);
                    throw new UncheckedXPathException(new XPathException("too long"));
                }
                bytes.write(more, offset, length);
            }
        });
        XdmNode input = document(element);
        try {
            Budget.within(() -> {
                run(stylesheet, input, parameters, out);
                return out;
            });
        } catch (Inapplicable e) {
            throw isTooLong.get() ? new Inapplicable("a stylesheet gives more than " + limit + " bytes") : e;
        }
        try {
            return Soap.parse(
                            Envelope.of(Payload.of(bytes.toByteArray(), "text/xml; charset=UTF-8", null, null), limit))
                    .orElseThrow(() -> new Inapplicable("a stylesheet must give exactly one element"));
        } catch (UnreadableException e) {
            throw new Inapplicable("what a stylesheet gives " + e.getMessage());
        }
    }

    /**
     * The same content under another name.
     *
     * @param inside the namespace for the elements in it that have its namespace, or none
     */
    static XdmNode rename(XdmNode element, javax.xml.namespace.QName name, String inside) {
        XdmDestination out = new XdmDestination();
        run(
                RENAME,
                document(element),
                Map.of(
                        "name", new XdmAtomicValue(name.getLocalPart()),
                        "namespace", new XdmAtomicValue(name.getNamespaceURI()),
                        "inside", new XdmAtomicValue(inside)),
                out);
        return out.getXdmNode().getOutermostElement();
    }

    /** The document of an element, with another in that one's place. */
    static XdmNode splice(XdmNode old, XdmNode replacement) {
        XdmDestination out = new XdmDestination();
        run(SPLICE, old.getRoot(), Map.of("old", old, "new", replacement), out);
        return out.getXdmNode();
    }

    static String text(XdmNode node, Charset repertoire) {
        try {
            return serializer(repertoire).serializeNodeToString(node);
        } catch (SaxonApiException e) {
            throw failure(e);
        }
    }

    private static Serializer serializer(Charset encoding) {
        Serializer serializer = Sandbox.processor().newSerializer();
        serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
        serializer.setOutputProperty(Serializer.Property.ENCODING, encoding.name());
        serializer.setOutputProperty(Serializer.Property.INDENT, "no");
        serializer.setOutputProperty(Serializer.Property.OMIT_XML_DECLARATION, "yes");
        return serializer;
    }

    private static XdmNode document(XdmNode element) {
        try {
            return Sandbox.processor().newDocumentBuilder().build(element.asSource());
        } catch (SaxonApiException e) {
            throw failure(e);
        }
    }

    private static void run(XsltExecutable stylesheet, XdmNode input, Map<String, XdmValue> values, Destination out) {
        Map<QName, XdmValue> parameters = new HashMap<>();
        values.forEach((name, value) -> parameters.put(new QName(name), value));
        try {
            Xslt30Transformer transformer = stylesheet.load30();
            transformer.setMessageHandler(message -> {});
            transformer.setErrorReporter(error -> {});
            transformer.setStylesheetParameters(parameters);
            transformer.setGlobalContextItem(input);
            transformer.applyTemplates(input, out);
        } catch (SaxonApiException e) {
            throw failure(e);
        } catch (SaxonApiUncheckedException | UncheckedXPathException | StackOverflowError e) {
            throw new Inapplicable("a stylesheet fails");
        }
    }

    private static Inapplicable failure(SaxonApiException error) {
        return new Inapplicable("a stylesheet fails in line " + error.getLineNumber() + " with "
                + (error.getErrorCode() == null
                        ? "an error"
                        : error.getErrorCode().getLocalName()));
    }
}
