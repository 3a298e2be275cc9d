package org.choreogate.bpel.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;

/** The handlers that a scope spells out. A missing one has the standard's default behaviour. */
public record Handlers(
        List<Catch> catches,
        Optional<Activity> catchAll,
        Optional<Activity> compensation,
        Optional<Activity> termination,
        List<OnEvent> events,
        List<OnAlarm> alarms) {
    public static final Handlers NONE =
            new Handlers(List.of(), Optional.empty(), Optional.empty(), Optional.empty(), List.of(), List.of());

    public Handlers {
        catches = List.copyOf(catches);
        events = List.copyOf(events);
        alarms = List.copyOf(alarms);
    }

    /** The activity of each handler. */
    public List<Activity> activities() {
        List<Activity> all = new ArrayList<>();
        events.forEach(event -> all.add(event.scope()));
        alarms.forEach(alarm -> all.add(alarm.scope()));
        catches.forEach(handler -> all.add(handler.activity()));
        catchAll.ifPresent(all::add);
        compensation.ifPresent(all::add);
        termination.ifPresent(all::add);
        return all;
    }

    /** @param variable the fault variable, whose type selects the faults and whose scope is the handler */
    public record Catch(Optional<QName> faultName, Optional<Variable> variable, Activity activity) {}

    /** The message's names resolve from inside {@code scope}, which declares the handler's implicit variables. */
    public record OnEvent(Message message, Activity.Scope scope) {}

    public record OnAlarm(Timer timer, boolean repeats, Activity.Scope scope) {}
}
