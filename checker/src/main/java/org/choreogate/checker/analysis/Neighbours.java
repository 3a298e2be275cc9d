package org.choreogate.checker.analysis;

/** Finds, among the many participants of a broadcast, those that are linked closely to a given component. */
final class Neighbours {
    /** An action with more participants than this is no close link. */
    private static final int CLOSE = 6;

    private static final int MOST_VISITED = 32;
    private static final int MOST_LINKS = 64;
    private static final int MOST_FOUND = 8;

    private final Tables tables;
    private final Long2ObjectMap<int[]> known = new Long2ObjectOpenHashMap<>();

    Neighbours(Tables tables) {
        this.tables = tables;
    }

    /** Some participants of the broadcast, nearest first. */
    int[] of(int component, int broadcast) {
        long key = (long) component << 32 | broadcast;
        int[] found = known.get(key);
        if (found == null) {
            found = search(component, broadcast);
            known.put(key, found);
        }
        return found;
    }

    private int[] search(int start, int broadcast) {
        IntArrayList visited = IntArrayList.of(start);
        IntArrayList found = new IntArrayList();
        for (int index = 0; index < visited.size() && found.size() < MOST_FOUND; index++) {
            int component = visited.getInt(index);
            if (Arrays.binarySearch(tables.participants[broadcast], component) >= 0) {
                found.add(component);
            }
            IntList alphabet = tables.components.get(component).alphabet();
            for (int label = 0; label < Math.min(alphabet.size(), MOST_LINKS) && visited.size() < MOST_VISITED; label++) {
                int[] others = tables.participants[alphabet.getInt(label)];
                for (int other = 0; others.length <= CLOSE && other < others.length; other++) {
                    if (!visited.contains(others[other])) {
                        visited.add(others[other]);
                    }
                }
            }
        }
        return found.toIntArray();
    }
}
