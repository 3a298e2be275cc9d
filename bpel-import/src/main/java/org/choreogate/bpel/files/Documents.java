package org.choreogate.bpel.files;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlReader;
import org.jspecify.annotations.Nullable;

/** Parses each distinct content once, on first use, from any thread. */
public final class Documents {
    private final Map<SourceFile, Slot> byFile = new ConcurrentHashMap<>();
    private final Map<ByteBuffer, Slot> byContent = new ConcurrentHashMap<>();

    public Document read(SourceFile file) throws ReadException {
        Slot slot = byFile.computeIfAbsent(file, key -> new Slot());
        synchronized (slot) {
            if (slot.failure != null) {
                throw slot.failure;
            }
            try {
                if (slot.document == null) {
                    slot.document = parse(file);
                }
                return slot.document;
            } catch (ReadException e) {
                slot.failure = e;
                throw e;
            }
        }
    }

    /** The document, unless the file cannot be read. */
    public Optional<Document> tryRead(SourceFile file) {
        try {
            return Optional.of(read(file));
        } catch (ReadException e) {
            return Optional.empty();
        }
    }

    private Document parse(SourceFile file) throws ReadException {
        byte[] bytes = file.bytes();
        Slot first = byContent.computeIfAbsent(ByteBuffer.wrap(bytes), key -> new Slot());
        Document original;
        synchronized (first) {
            if (first.document == null) {
                first.document = new Document(file, XmlReader.read(file.name(), bytes), bytes);
                return first.document;
            }
            original = first.document;
        }
        return original.copiedTo(file);
    }

    private static final class Slot {
        @Nullable
        Document document;

        @Nullable
        ReadException failure;
    }
}
