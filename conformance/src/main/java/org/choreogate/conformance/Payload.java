package org.choreogate.conformance;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP body as it travelled. The monitor inflates it, finds the root part of a multipart body and decodes its
 * charset. It neither changes the bytes nor keeps them after the call that it was given them in.
 *
 * @param length how many of the bytes count
 * @param complete false if these are only the first bytes of a body longer than {@link Options#maxBodyBytes}
 * @param soapAction the {@code SOAPAction} header, quoted or not
 */
@SuppressWarnings("ArrayRecordComponent") // A copy of every body would cost more than all the rest.
public record Payload(
        byte[] bytes,
        int length,
        boolean complete,
        @Nullable String contentType,
        @Nullable String contentEncoding,
        @Nullable String soapAction) {
    public static Payload of(
            byte[] bytes, @Nullable String contentType, @Nullable String contentEncoding, @Nullable String soapAction) {
        return new Payload(bytes, bytes.length, true, contentType, contentEncoding, soapAction);
    }

    /** An envelope that is text already. Whatever encoding its XML declaration names no longer applies. */
    public static Payload of(String envelope, @Nullable String soapAction) {
        return of(envelope.getBytes(StandardCharsets.UTF_8), "text/xml; charset=UTF-8", null, soapAction);
    }
}
