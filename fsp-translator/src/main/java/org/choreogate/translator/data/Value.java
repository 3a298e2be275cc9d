package org.choreogate.translator.data;

/** What is known of a simple value. */
public record Value(Kind kind, String text) {
    static final Value UNKNOWN = new Value(Kind.UNKNOWN, "");

    /** How much of the value is known. */
    public enum Kind {
        UNKNOWN,
        EXACT,
        /** Stands for all values that compare with the process's constants as the text does. */
        SAMPLE
    }

    static Value exact(String text) {
        return new Value(Kind.EXACT, text);
    }

    static Value sample(String text) {
        return new Value(Kind.SAMPLE, text);
    }

    boolean isExact() {
        return kind == Kind.EXACT;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case UNKNOWN -> "any";
            case EXACT -> text;
            case SAMPLE -> "like_" + text;
        };
    }
}
