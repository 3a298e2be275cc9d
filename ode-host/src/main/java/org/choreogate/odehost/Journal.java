package org.choreogate.odehost;

import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ode.bpel.evt.ActivityExecEndEvent;
import org.apache.ode.bpel.evt.ActivityExecStartEvent;
import org.apache.ode.bpel.evt.BpelEvent;
import org.apache.ode.bpel.evt.NewProcessInstanceEvent;
import org.apache.ode.bpel.evt.ProcessCompletionEvent;
import org.apache.ode.bpel.evt.ProcessTerminationEvent;
import org.apache.ode.bpel.iapi.BpelEventListener;
import org.slf4j.LoggerFactory;

/** Prints ODE's own events about its instances, one a line, with tabs between the fields. */
final class Journal implements BpelEventListener {
    static void print(Object... fields) {
        System.out.println(Stream.of(fields).map(String::valueOf).collect(Collectors.joining("\t")));
    }

    static void trouble(String subject, Throwable cause) {
        LoggerFactory.getLogger(Journal.class).error(subject, cause);
        print("trouble", subject, cause.toString().replaceAll("\\s+", " "));
    }

    @Override
    public void onEvent(BpelEvent event) {
        if (event instanceof NewProcessInstanceEvent created) {
            print(
                    "created",
                    created.getProcessInstanceId(),
                    created.getProcessName().getNamespaceURI(),
                    created.getProcessName().getLocalPart(),
                    created.getProcessId().getLocalPart());
        } else if (event instanceof ActivityExecStartEvent start) {
            print(
                    "entered",
                    start.getProcessInstanceId(),
                    start.getActivityId(),
                    start.getActivityType(),
                    start.getActivityName(),
                    start.getLineNo());
        } else if (event instanceof ActivityExecEndEvent end) {
            print("left", end.getProcessInstanceId(), end.getActivityId());
        } else if (event instanceof ProcessCompletionEvent completion) {
            print("ended", completion.getProcessInstanceId(), Objects.toString(completion.getFault(), "completed"));
        } else if (event instanceof ProcessTerminationEvent termination) {
            print("ended", termination.getProcessInstanceId(), "exited");
        }
    }

    @Override
    public void startup(Properties configuration) {}

    @Override
    public void shutdown() {}
}
