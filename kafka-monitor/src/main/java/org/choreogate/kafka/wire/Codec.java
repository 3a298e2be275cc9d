package org.choreogate.kafka.wire;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.dataformat.smile.SmileGenerator;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records as bytes: {@code CG}, the format version, and then Smile, in which a record is the array of its components. */
public final class Codec {
    /** A longer value is cut into pieces, since a broker takes records of 1 MB by default. */
    public static final int PIECE = 256 << 10;

    private static final byte VERSION = 1;
    private static final byte[] HEAD = {'C', 'G', VERSION};
    private static final ObjectMapper SMILE = SmileMapper.builder()
            .enable(SmileGenerator.Feature.CHECK_SHARED_STRING_VALUES)
            .disable(SmileGenerator.Feature.ENCODE_BINARY_AS_7BIT)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public JsonFormat.Value findFormat(Annotated what) {
                    return what instanceof AnnotatedClass && what.getRawType().isRecord()
                            ? JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)
                            : super.findFormat(what);
                }
            })
            .build();

    private Codec() {}

    public static byte[] write(Record value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(512);
        out.writeBytes(HEAD);
        try {
            SMILE.writeValue(out, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /**
     * @throws UncheckedIOException if the bytes are no such record
     * @throws IllegalStateException with a message for the user, if a later release wrote them
     */
    public static <T extends Record> T read(byte[] bytes, Class<T> type) {
        try {
            if (bytes.length <= HEAD.length || bytes[0] != HEAD[0] || bytes[1] != HEAD[1]) {
                throw new IOException("not a record of Choreogate");
            }
            if (bytes[2] != VERSION) {
                throw new IllegalStateException("a record has format version " + bytes[2]
                        + ", and this worker reads version " + VERSION + "; upgrade the workers");
            }
            T value = SMILE.readValue(bytes, HEAD.length, bytes.length - HEAD.length, type);
            if (value == null) {
                throw new IOException("an empty record");
            }
            return value;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The last piece, and no other, is shorter than {@link #PIECE}. */
    public static List<byte[]> pieces(byte[] whole) {
        if (whole.length < PIECE) {
            return List.of(whole);
        }
        List<byte[]> pieces = new ArrayList<>();
        for (int start = 0; start <= whole.length; start += PIECE) {
            pieces.add(Arrays.copyOfRange(whole, start, Math.min(whole.length, start + PIECE)));
        }
        return pieces;
    }
}
