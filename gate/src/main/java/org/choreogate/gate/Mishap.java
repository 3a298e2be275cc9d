package org.choreogate.gate;

/** Puts a failure of Choreogate itself into one line. */
public final class Mishap {
    private Mishap() {}

    public static String describe(Throwable thrown) {
        Throwable root = root(thrown);
        if (isLackOfMemory(root)) {
            return "the memory ran out; CHOREOGATE_OPTS=-Xmx8g, for example, allows more";
        }
        if (root instanceof StackOverflowError) {
            return "the input is nested too deeply";
        }
        return "an internal error, which is no fault of the input: " + root + origin(root);
    }

    static boolean isLackOfMemory(Throwable thrown) {
        return root(thrown) instanceof OutOfMemoryError;
    }

    private static Throwable root(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause == null ? thrown : root(cause);
    }

    private static String origin(Throwable root) {
        for (StackTraceElement frame : root.getStackTrace()) {
            if (frame.getClassName().startsWith("org.choreogate.")) {
                return " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return "";
    }
}
