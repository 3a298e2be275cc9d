package org.choreogate.bpel;

import org.choreogate.bpel.xml.ReadException;

/** Input that cannot be checked. The message is one line for the user, and names the file. */
public class UnusableInputException extends Exception {
    private static final long serialVersionUID = 1;

    public UnusableInputException(String message) {
        super(message.replaceAll("\\R", " "));
    }

    public UnusableInputException(ReadException problem) {
        this(problem.position() + ": " + problem.reason());
    }
}
