package org.choreogate.routes.proxy;

import org.choreogate.conformance.Payload;

/** Hears the messages of the model's services as they pass. It must neither block nor throw. */
public interface Recorder {
    Entry request(String service, Payload payload);

    /** A request that awaits its outcome. */
    interface Entry {
        void answered(int status, Payload payload);

        void failed();
    }
}
