package org.choreogate.kafka.shard;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.choreogate.kafka.wire.Codec;
import org.choreogate.kafka.wire.Piece;
import org.jspecify.annotations.Nullable;

/** A shard's state: values of any length, by shelf and number. Its changes commit together with what the shard sends. */
public final class Store {
    private static final int KEY_BYTES = 1 + Long.BYTES + Integer.BYTES;

    private final Backing backing;

    /** A table of short values. */
    public interface Backing {
        byte @Nullable [] get(byte[] key);

        /** @param value absent to delete the key */
        void put(byte[] key, byte @Nullable [] value);

        /** In the order of their unsigned bytes. */
        void keysFrom(byte first, Consumer<byte[]> keys);
    }

    enum Shelf {
        PROGRESS('s'),
        DOUBTS('d'),
        INBOX('i'),
        PARCELS('x'),
        MODELS('m'),
        GROUPS('g'),
        POINTERS('p');

        private final byte letter;

        Shelf(char letter) {
            this.letter = (byte) letter;
        }
    }

    Store(Backing backing) {
        this.backing = backing;
    }

    private static byte[] key(Shelf shelf, long number, int index) {
        return ByteBuffer.allocate(KEY_BYTES)
                .put(shelf.letter)
                .putLong(number)
                .putInt(index)
                .array();
    }

    /** Absent too while a piece of it is. */
    byte @Nullable [] bytes(Shelf shelf, long number) {
        byte[] piece = backing.get(key(shelf, number, 0));
        if (piece == null || piece.length < Codec.PIECE) {
            return piece;
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        for (int index = 1; piece != null; piece = backing.get(key(shelf, number, index++))) {
            whole.writeBytes(piece);
            if (piece.length < Codec.PIECE) {
                return whole.toByteArray();
            }
        }
        return null;
    }

    <T extends Record> @Nullable T get(Shelf shelf, long number, Class<T> type) {
        byte[] bytes = bytes(shelf, number);
        return bytes == null ? null : Codec.read(bytes, type);
    }

    void put(Shelf shelf, long number, Record value) {
        List<byte[]> pieces = Codec.pieces(Codec.write(value));
        for (int index = 0; index < pieces.size(); index++) {
            backing.put(key(shelf, number, index), pieces.get(index));
        }
        deleteFrom(shelf, number, pieces.size());
    }

    void put(Shelf shelf, Piece piece) {
        backing.put(key(shelf, piece.whole(), piece.index()), piece.bytes());
    }

    void delete(Shelf shelf, long number) {
        deleteFrom(shelf, number, 0);
    }

    private void deleteFrom(Shelf shelf, long number, int first) {
        for (int index = first; backing.get(key(shelf, number, index)) != null; index++) {
            backing.put(key(shelf, number, index), null);
        }
    }

    List<Long> numbers(Shelf shelf) {
        List<Long> numbers = new ArrayList<>();
        backing.keysFrom(shelf.letter, key -> {
            ByteBuffer parts = ByteBuffer.wrap(key);
            if (parts.getInt(1 + Long.BYTES) == 0) {
                numbers.add(parts.getLong(1));
            }
        });
        return numbers;
    }
}
