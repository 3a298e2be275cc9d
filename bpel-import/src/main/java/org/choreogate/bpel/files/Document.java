package org.choreogate.bpel.files;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import org.choreogate.bpel.model.Digests;
import org.choreogate.bpel.xml.XmlElement;

/** A parsed XML file. There is one object for each file, so identity is equality. */
public final class Document {
    private final SourceFile file;
    private final XmlElement root;
    private final byte[] bytes;
    private final Lazy<String> digest;

    Document(SourceFile file, XmlElement root, byte[] bytes) {
        this.file = file;
        this.root = root;
        this.bytes = bytes;
        this.digest = new Lazy<>(() -> Digests.of(bytes));
    }

    Document copiedTo(SourceFile copy) {
        return new Document(copy, root.copiedTo(copy.name()), bytes);
    }

    public SourceFile file() {
        return file;
    }

    public XmlElement root() {
        return root;
    }

    public String targetNamespace() {
        return root.token("targetNamespace");
    }

    /** The bytes that were parsed. They are well-formed and have no DOCTYPE. */
    public InputStream open() {
        return new ByteArrayInputStream(bytes);
    }

    /** A token that is the same object for documents with the same bytes, to key a cache by content. */
    public Object content() {
        return bytes;
    }

    /** The SHA-256 of the bytes. */
    public String digest() {
        return digest.get();
    }

    @Override
    public String toString() {
        return file.name();
    }
}
