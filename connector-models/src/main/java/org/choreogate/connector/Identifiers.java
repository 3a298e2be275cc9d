package org.choreogate.connector;

import java.util.Locale;

/** Turns users' names into FSP identifiers, which are ASCII. */
public final class Identifiers {
    private static final int LONGEST_STEM = 48;

    private Identifiers() {}

    /** Replaces all but letters and digits by underscores. */
    public static String plain(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] > 'z' || !Character.isLetterOrDigit(characters[i])) {
                characters[i] = '_';
            }
        }
        return new String(characters);
    }

    /** A name as it stands in an action: plain, with the first letter lowered. */
    public static String party(String name) {
        String plain = plain(name);
        return plain.isEmpty() ? "_" : Character.toLowerCase(plain.charAt(0)) + plain.substring(1);
    }

    /** The stem of a process name. Different texts may give the same one. */
    public static String upper(String text) {
        String upper =
                plain(text.substring(0, Math.min(text.length(), LONGEST_STEM))).toUpperCase(Locale.ROOT);
        return !upper.isEmpty() && Character.isLetter(upper.charAt(0)) ? upper : "P" + upper;
    }
}
