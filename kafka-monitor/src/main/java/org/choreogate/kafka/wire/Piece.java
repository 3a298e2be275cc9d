package org.choreogate.kafka.wire;

/**
 * One of the {@link Codec#pieces} of a value.
 *
 * @param whole identifies the value: a model by its digest, a parcel by its round and sender
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written and read.
public record Piece(long whole, int index, byte[] bytes) {}
