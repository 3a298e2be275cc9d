package org.choreogate.conformance.contract;

import com.ctc.wstx.exc.WstxLazyException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.stax.StAXSource;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmEmptySequence;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import net.sf.saxon.s9api.XdmValue;
import org.choreogate.conformance.soap.Envelope;
import org.choreogate.conformance.soap.UnreadableException;
import org.jspecify.annotations.Nullable;

/** A message as contracts see it. It is parsed when a clause first needs it, and then only once. */
public final class Tree {
    /** A message whose content cannot be seen. Clauses about it are neither kept nor broken. */
    public static final Tree HIDDEN = new Tree(null, false);

    private final boolean isFault;
    private final @Nullable Envelope envelope;
    private boolean isParsed;
    /** An {@link XdmValue}. The type is not named here, so that a model without contracts needs no Saxon. */
    private @Nullable Object element;

    public Tree(@Nullable Envelope envelope, boolean isFault) {
        this.envelope = envelope;
        this.isFault = isFault;
    }

    /** Parses it now, so that no lock is held for that later. */
    public void parse() throws UnreadableException {
        if (envelope != null && !isParsed) {
            isParsed = true;
            element = Parser.element(envelope, isFault);
        }
    }

    /** The whole envelope, unless it is hidden. */
    public @Nullable String text() {
        return envelope == null ? null : envelope.text();
    }

    /** The body's element or, for a fault, the detail's. */
    @Nullable
    Object element() {
        try {
            parse();
        } catch (UnreadableException e) {
            return null;
        }
        return element;
    }

    private static final class Parser {
        private Parser() {}

        static Object element(Envelope envelope, boolean isFault) throws UnreadableException {
            try {
                XMLStreamReader in = envelope.open();
                try {
                    XdmValue body =
                            child(child(Clause.SAXON.newDocumentBuilder().build(new StAXSource(in)), ""), "Body");
                    return isFault ? child(child(child(body, ""), "detail"), "") : child(body, "");
                } finally {
                    in.close();
                }
            } catch (SaxonApiException | XMLStreamException | WstxLazyException e) {
                throw new UnreadableException("is not well-formed XML");
            }
        }

        /** The first child element of this name in any letter case, or of any name if that is empty. */
        private static XdmValue child(XdmValue parent, String name) {
            if (parent instanceof XdmNode node) {
                for (XdmNode child : node.children()) {
                    if (child.getNodeKind() == XdmNodeKind.ELEMENT
                            && (name.isEmpty()
                                    || child.getNodeName().getLocalName().equalsIgnoreCase(name))) {
                        return child;
                    }
                }
            }
            return XdmEmptySequence.getInstance();
        }
    }
}
