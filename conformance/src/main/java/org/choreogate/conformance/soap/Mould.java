package org.choreogate.conformance.soap;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of a message as markup with holes for its texts, and what a {@link Scan} makes of it. A sender's messages
 * mostly differ only in those texts, and comparing the rest costs far less than parsing it. The mould knows no XML beyond
 * where plain text stands: the parser itself says, from a probe, what each hole means.
 */
final class Mould {
    private static final int MOST_BYTES = 4096;

    /** Tags whose attributes hide no bracket, and text between them; no comment, CDATA section or byte order mark. */
    private static final Pattern PLAIN =
            Pattern.compile("(?:<(?!!)(?:[^<>\"']++|\"[^<>\"]*+\"|'[^<>']*+')*+>[^<>]*+)++");

    private static final Pattern ASCII = Pattern.compile("[\\t\\r\\n -~]*+");
    private static final Pattern TEXT = Pattern.compile("(?<=>)\\s*+[^<\\s][^<]*+");

    /** Stands in the probe's texts, before the hole's number. A mould's own markup is ASCII and has no character reference. */
    private static final String MARK = "\u2400";

    private static final Pattern MARKED = Pattern.compile(MARK + "(\\d+)");

    private final @Nullable String type;
    /** A hole lies between each two. */
    private final byte[][] markup;

    private final Scan probed;
    /** For each slot the hole that fills it, or -1. */
    private final int[] holes;

    /** Reads an envelope as the mould's owner does. */
    interface Parser {
        Scan read(Envelope envelope) throws UnreadableException;
    }

    private Mould(@Nullable String type, byte[][] markup, Scan probed, int[] holes) {
        this.type = type;
        this.markup = markup;
        this.probed = probed;
        this.holes = holes;
    }

    /** @param length how many characters a scan read before it had enough */
    static Optional<Mould> of(Envelope envelope, long length, Parser parser) {
        ByteBuffer bytes = envelope.bytes();
        if (length > Math.min(MOST_BYTES, bytes.remaining()) || !envelope.extendsAscii()) {
            return Optional.empty();
        }
        String start = StandardCharsets.ISO_8859_1
                .decode(bytes.slice(bytes.position(), (int) length))
                .toString();
        if (!start.endsWith(">") || !PLAIN.matcher(start).matches()) {
            return Optional.empty();
        }
        List<String> markup = List.of(TEXT.split(start, -1));
        StringBuilder probe = new StringBuilder(markup.get(0));
        for (int hole = 0; hole + 1 < markup.size(); hole++) {
            probe.append("&#")
                    .append((int) MARK.charAt(0))
                    .append(';')
                    .append(hole)
                    .append(markup.get(hole + 1));
        }
        if (markup.stream()
                .anyMatch(part -> part.contains("&#") || !ASCII.matcher(part).matches())) {
            return Optional.empty();
        }
        try {
            Scan probed = parser.read(envelope.startingWith(probe.toString().getBytes(StandardCharsets.US_ASCII)));
            return probed.isDone() ? of(envelope.type(), markup, probed) : Optional.empty();
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    private static Optional<Mould> of(@Nullable String type, List<String> markup, Scan probed) {
        int[] holes = new int[probed.values.length];
        for (int slot = 0; slot < holes.length; slot++) {
            String value = Objects.requireNonNullElse(probed.values[slot], "");
            Matcher marked = MARKED.matcher(value);
            holes[slot] = marked.matches() ? Integer.parseInt(marked.group(1)) : -1;
            if (holes[slot] < 0 && value.contains(MARK)) {
                return Optional.empty();
            }
        }
        byte[][] bytes = markup.stream()
                .map(part -> part.getBytes(StandardCharsets.US_ASCII))
                .toArray(byte[][]::new);
        return Optional.of(new Mould(type, bytes, probed, holes));
    }

    /** What a scan of the envelope would give, or null if it does not fit. */
    @Nullable
    Scan cast(Envelope envelope) {
        if (!Objects.equals(type, envelope.type())) {
            return null;
        }
        ByteBuffer view = envelope.bytes();
        byte[] bytes = view.array();
        int[] bounds = new int[2 * markup.length];
        int at = view.arrayOffset() + view.position();
        int limit = at + view.remaining();
        for (int part = 0; ; part++) {
            int end = at + markup[part].length;
            if (end > limit || !Arrays.equals(bytes, at, end, markup[part], 0, markup[part].length)) {
                return null;
            }
            if (part == markup.length - 1) {
                break;
            }
            at = endOfText(bytes, end, limit);
            if (at < 0) {
                return null;
            }
            bounds[2 * part] = end;
            bounds[2 * part + 1] = at - end;
        }
        Scan scan = probed.copy();
        for (int slot = 0; slot < holes.length; slot++) {
            int hole = holes[slot];
            if (hole >= 0) {
                scan.values[slot] =
                        new String(bytes, bounds[2 * hole], bounds[2 * hole + 1], StandardCharsets.ISO_8859_1).strip();
            }
        }
        return scan;
    }

    /** Where the bytes that stand for themselves end, or -1 if they are blank. Markup must follow there. */
    private static int endOfText(byte[] bytes, int from, int limit) {
        boolean isBlank = true;
        int at = from;
        for (; at < limit; at++) {
            byte next = bytes[at];
            if (next == '<' || next == '&' || next == '>' || (next < ' ' && next != '\n' && next != '\t')) {
                break;
            }
            isBlank &= next <= ' ';
        }
        return isBlank ? -1 : at;
    }
}
