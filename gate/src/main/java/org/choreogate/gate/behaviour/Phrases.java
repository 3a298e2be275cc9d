package org.choreogate.gate.behaviour;

import java.util.List;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Fault;
import org.choreogate.bpel.model.Position;
import org.choreogate.translator.map.Meaning;

/** Pieces of sentences. */
public final class Phrases {
    private static final int MOST_LISTED = 5;

    private Phrases() {}

    public static String or(List<String> words) {
        return list(words, " or ");
    }

    public static String and(List<String> words) {
        return list(words, " and ");
    }

    private static String list(List<String> words, String conjunction) {
        if (words.size() < 2) {
            return String.join("", words);
        }
        int listed = Math.min(words.size(), MOST_LISTED) - 1;
        String last = words.size() > MOST_LISTED ? (words.size() - listed) + " others" : words.get(listed);
        return String.join(", ", words.subList(0, listed)) + conjunction + last;
    }

    public static String fault(QName name) {
        if (name.getNamespaceURI().equals(Fault.OF_ADVICE)) {
            return "the undeclared fault of having " + name.getLocalPart();
        }
        if (name.equals(Meaning.OUTAGE)) {
            return "the failure of an invoke";
        }
        return name.equals(Meaning.PROVIDER_FAILED)
                ? "the failure of a process that it called"
                : "the fault " + name.getLocalPart();
    }

    /** A place without its folders. */
    static String brief(Position position) {
        String file = position.file();
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1) + ":" + position.line();
    }
}
