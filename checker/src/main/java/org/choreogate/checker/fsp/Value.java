package org.choreogate.checker.fsp;

/** An integer or a label. A label that is spelled as an integer is that integer. */
record Value(String text, boolean isNumber, int number) {
    static Value of(int number) {
        return new Value(Integer.toString(number), true, number);
    }

    static Value of(String label) {
        char first = label.charAt(0);
        boolean numeric = (first == '-' || (first >= '0' && first <= '9')) && label.indexOf('.') < 0;
        return numeric ? of(Integer.parseInt(label)) : new Value(label, false, 0);
    }
}
