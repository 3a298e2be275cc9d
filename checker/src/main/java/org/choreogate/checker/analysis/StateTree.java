package org.choreogate.checker.analysis;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * Stores wide states that differ little from one another. A state is a balanced tree over its packed words, and equal
 * subtrees are stored once, so adding or loading a state costs the words that change times the height of the tree.
 */
final class StateTree {
    private final Layout layout;
    private final Cursor cursor;
    private final int leaves;
    private final VectorSet subtrees = new VectorSet(1);
    private final VectorSet roots = new VectorSet(1);

    /** The loaded state as a binary heap. A leaf is a word; any other node holds the numbers of its two children. */
    private final long[] nodes;

    private final int[] changedNodes;
    private final long[] changedValues;

    /** State 0 is where the cursor is. From now on only {@link #load} may move it. */
    StateTree(Tables tables, Cursor cursor) {
        this.cursor = cursor;
        layout = new Layout(tables);
        leaves = HashCommon.nextPowerOfTwo(layout.width);
        nodes = new long[2 * leaves];
        changedNodes = new int[leaves];
        changedValues = new long[leaves];
        for (int component = 0; component < tables.size(); component++) {
            nodes[leaves + layout.word(component)] |= layout.field(component, cursor.places[component]);
        }
        for (int node = leaves - 1; node >= 1; node--) {
            nodes[node] = (long) subtrees.add(nodes[2 * node]) << 32 | subtrees.add(nodes[2 * node + 1]);
        }
        roots.add(nodes[1]);
    }

    int size() {
        return roots.size();
    }

    /** The number of the loaded state with these components, which are in ascending order, at other places. */
    int add(int[] components, int[] places) {
        int count = 0;
        for (int index = 0; index < components.length; index++) {
            if (places[index] != cursor.places[components[index]]) {
                count = change(leaves + layout.word(components[index]), count);
                changedValues[count - 1] = layout.with(changedValues[count - 1], components[index], places[index]);
            }
        }
        while (count > 0 && changedNodes[0] > 1) {
            int children = count;
            count = 0;
            for (int index = 0; index < children; index++) {
                int child = changedNodes[index];
                int shift = child % 2 == 0 ? 32 : 0;
                long number = subtrees.add(changedValues[index]);
                count = change(child / 2, count);
                changedValues[count - 1] = (changedValues[count - 1] & ~(0xFFFFFFFFL << shift)) | number << shift;
            }
        }
        return roots.add(count == 0 ? nodes[1] : changedValues[0]);
    }

    /** Makes the node the last of the changed ones, and returns how many there are. */
    private int change(int node, int count) {
        if (count > 0 && changedNodes[count - 1] == node) {
            return count;
        }
        changedNodes[count] = node;
        changedValues[count] = nodes[node];
        return count + 1;
    }

    /** Moves the cursor to the state. */
    void load(int state) {
        load(1, roots.get(state));
    }

    /** Goes from the last component to the first, so that of actions enabled together the first counts as newest. */
    private void load(int node, long value) {
        long difference = nodes[node] ^ value;
        nodes[node] = value;
        if (node >= leaves) {
            for (int component = layout.first(node - leaves + 1) - 1; difference != 0; component--) {
                if ((difference & layout.mask(component)) != 0) {
                    difference &= ~layout.mask(component);
                    cursor.move(component, layout.place(component, value));
                }
            }
            return;
        }
        if ((int) difference != 0) {
            load(2 * node + 1, subtrees.get((int) value));
        }
        if (difference >>> 32 != 0) {
            load(2 * node, subtrees.get((int) (value >>> 32)));
        }
    }

    /** A component's place in any stored state. */
    int place(int state, int component) {
        return layout.place(component, word(state, layout.word(component)));
    }

    /** Fills in every component's place in any stored state. */
    int[] places(int state, int[] places) {
        long[] words = new long[layout.width];
        Arrays.setAll(words, word -> word(state, word));
        return layout.unpack(words, 0, places);
    }

    private long word(int state, int word) {
        long value = roots.get(state);
        for (int half = leaves / 2; half > 0; half /= 2) {
            value = subtrees.get((int) ((word & half) == 0 ? value >>> 32 : value));
        }
        return value;
    }
}
