package org.choreogate.translator.map;

import java.util.List;

/** A synchronous call of another process, which holds a thread from any of its first labels to any of its last. */
public record BlockingCall(String process, List<String> begins, List<String> ends) {}
