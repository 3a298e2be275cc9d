package org.choreogate.checker.analysis;

/** Operations on lists of lists of numbers. */
final class IntLists {
    private IntLists() {}

    /** For each number below the bound, the lists that hold it, in ascending order. */
    static int[][] transpose(int[][] lists, int bound) {
        int[] counts = new int[bound];
        for (int[] list : lists) {
            for (int member : list) {
                counts[member]++;
            }
        }
        int[][] holders = new int[bound][];
        for (int member = 0; member < bound; member++) {
            holders[member] = new int[counts[member]];
        }
        for (int index = lists.length - 1; index >= 0; index--) {
            for (int member : lists[index]) {
                holders[member][--counts[member]] = index;
            }
        }
        return holders;
    }
}
