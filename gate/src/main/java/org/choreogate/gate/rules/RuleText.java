package org.choreogate.gate.rules;

import java.util.List;

/**
 * What users are told about a rule. In the prose, backquotes mark code.
 *
 * @param example the lines of a small case that breaks it
 */
public record RuleText(String id, String summary, String meaning, List<String> example, String mend) {
    private static final int WIDTH = 100;

    public RuleText {
        example = List.copyOf(example);
    }

    /** The same without the backquotes. */
    public RuleText unmarked() {
        return new RuleText(id, summary.replace("`", ""), meaning.replace("`", ""), example, mend.replace("`", ""));
    }

    /** For a terminal. */
    public String plain() {
        return wrapped(id + " (" + Rules.severity(id).label() + "): " + summary) + "\n" + wrapped(meaning)
                + "\nExample:\n" + indentedExample() + "\n" + wrapped("To mend it: " + mend);
    }

    /** As a section of the reference. */
    public String markdown() {
        return "### " + id + "\n\n**" + summary + "** " + meaning + "\n\n" + indentedExample() + "\nSeverity: "
                + Rules.severity(id).label() + ". To mend it: " + mend + "\n";
    }

    private String indentedExample() {
        return String.join("\n", example).indent(4);
    }

    private static String wrapped(String prose) {
        return prose.replace("`", "").replaceAll("(.{1," + WIDTH + "})(?: |$)", "$1\n");
    }
}
