package org.choreogate.cxf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.CRC32C;
import org.choreogate.conformance.Payload;
import org.jspecify.annotations.Nullable;

/**
 * The requests that a feature's clients have under way. When one arrives at an endpoint of the same feature it is
 * known by its bytes, and so counts once without a mark on the wire.
 */
final class Echoes {
    static final class Sent {
        private final String service;
        private final Payload payload;
        private final int checksum;
        private final AtomicBoolean claimed = new AtomicBoolean();

        private Sent(String service, Payload payload) {
            this.service = service;
            this.payload = payload;
            this.checksum = checksum(payload);
        }
    }

    /** The lists are never changed, only replaced. */
    private final ConcurrentHashMap<Integer, List<Sent>> byChecksum = new ConcurrentHashMap<>();

    Sent expect(String service, Payload payload) {
        Sent sent = new Sent(service, payload);
        byChecksum.merge(sent.checksum, List.of(sent), (earlier, added) -> {
            List<Sent> all = new ArrayList<>(earlier);
            all.addAll(added);
            return all;
        });
        return sent;
    }

    /** Whether this is a request that was expected. Each is claimed at most once. */
    boolean claim(String service, Payload payload) {
        if (byChecksum.isEmpty()) {
            return false;
        }
        for (Sent sent : byChecksum.getOrDefault(checksum(payload), List.of())) {
            if (sent.service.equals(service)
                    && Arrays.equals(
                            sent.payload.bytes(), 0, sent.payload.length(), payload.bytes(), 0, payload.length())
                    && !sent.claimed.getAndSet(true)) {
                return true;
            }
        }
        return false;
    }

    void forget(@Nullable Sent sent) {
        if (sent != null) {
            byChecksum.computeIfPresent(sent.checksum, (checksum, all) -> {
                List<Sent> others = new ArrayList<>(all);
                others.remove(sent);
                return others.isEmpty() ? null : others;
            });
        }
    }

    private static int checksum(Payload payload) {
        CRC32C checksum = new CRC32C();
        checksum.update(payload.bytes(), 0, payload.length());
        return (int) checksum.getValue();
    }
}
