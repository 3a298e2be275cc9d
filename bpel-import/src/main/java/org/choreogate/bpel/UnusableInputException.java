package org.choreogate.bpel;

/** Input with nothing in it that can be checked. The message is one line for the user, and names the file. */
public final class UnusableInputException extends Exception {
    private static final long serialVersionUID = 1;

    public UnusableInputException(String message) {
        super(message);
    }
}
