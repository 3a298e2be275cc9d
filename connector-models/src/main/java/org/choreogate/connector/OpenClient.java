package org.choreogate.connector;

/**
 * The party outside the deployment that starts a conversation, once. Its later messages need no process: it sends
 * each just when it is awaited, so taking one is a step of the receiver alone.
 */
public final class OpenClient {
    private final Cell<Boolean> started;

    public OpenClient(Assembly assembly, String process) {
        started = assembly.cell("STARTED_" + process, "An open client starts " + process + " once.", false);
    }

    /** Makes the label start the instance. */
    public void start(String label) {
        started.move(label, false, true);
    }

    /** Makes the label bring the client's start message to an instance that another party has created. */
    public void join(String label) {
        started.set(label, true);
    }

    public void requireStarted(String label) {
        started.require(label, true);
    }
}
