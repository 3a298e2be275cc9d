package org.choreogate.conformance.soap;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Scans the requests of a service, or the answers of one operation, and keeps moulds of those that it often meets. */
final class Scanner {
    private static final int MOST_MOULDS = 8;

    /** A mould costs several scans, so traffic that none fits must seldom pay for one. */
    private static final int MISSES_FOR_A_MOULD = 128;

    private final Paths paths;
    private final int slots;
    private final Predicate<Scan> isEnough;
    private final AtomicInteger misses = new AtomicInteger();
    private volatile List<Mould> moulds = List.of();

    Scanner(Paths paths, int slots, Predicate<Scan> isEnough) {
        this.paths = paths;
        this.slots = slots;
        this.isEnough = isEnough;
    }

    /** @param whole whether to read on to the end, so that any malformed message is noticed */
    Scan read(Envelope envelope, boolean whole) throws UnreadableException {
        if (whole) {
            return parse(envelope, scan -> false);
        }
        List<Mould> known = moulds;
        for (int i = 0; i < known.size(); i++) {
            Scan scan = known.get(i).cast(envelope);
            if (scan != null) {
                return scan;
            }
        }
        Scan scan = parse(envelope, isEnough);
        if (scan.isDone() && misses.incrementAndGet() % MISSES_FOR_A_MOULD == 0) {
            Mould.of(envelope, scan.charactersRead, probe -> parse(probe, isEnough))
                    .ifPresent(mould -> moulds = Stream.concat(Stream.of(mould), known.stream())
                            .limit(MOST_MOULDS)
                            .toList());
        }
        return scan;
    }

    private Scan parse(Envelope envelope, Predicate<Scan> stop) throws UnreadableException {
        Scan scan = new Scan(slots, stop);
        scan.read(envelope, paths);
        return scan;
    }
}
