package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.model.Activity;
import org.choreogate.bpel.model.BpelProcess;
import org.choreogate.bpel.model.Message;
import org.choreogate.connector.Identifiers;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Wiring;

/**
 * Engines compensate unordered scopes one after the other, so a handler that waits holds up the rest. That costs states,
 * and shows only if two handlers can meet. This finds out whether they can.
 */
final class UndoTurns {
    private final Instance instance;
    private final Wiring wiring;

    /** The handler that deals with each partner. */
    private final Map<Object, Activity> dealers = new HashMap<>();

    private UndoTurns(Instance instance) {
        this.instance = instance;
        wiring = instance.build.setting.wiring();
    }

    /** The standard lets handlers overlap, so the monitor never insists on turns. */
    static boolean canShow(Activity.Scope scope, Instance instance) {
        UndoTurns turns = new UndoTurns(instance);
        return !instance.build.setting.monitored()
                && Outline.forwardChildren(scope).stream()
                        .anyMatch(child -> turns.meetWithin(child, child != scope.body()));
    }

    /** @param copied whether several copies of the activity can have run side by side */
    private boolean meetWithin(Activity activity, boolean copied) {
        if (!instance.structure.isCompensable(activity)) {
            return false;
        }
        Optional<Activity> handler =
                activity instanceof Activity.Scope scope ? scope.handlers().compensation() : Optional.empty();
        if (handler.isPresent()
                && Structure.descendants(handler.get()).stream().anyMatch(step -> meets(step, handler.get(), copied))) {
            return true;
        }
        boolean parallel = copied || (activity instanceof Activity.ForEach loop && loop.parallel());
        return Outline.forwardChildren(activity).stream()
                .anyMatch(child -> meetWithin(
                        child, parallel || (activity instanceof Activity.Scope scope && child != scope.body())));
    }

    private boolean meets(Activity step, Activity handler, boolean copied) {
        if (step instanceof Activity.Assign || instance.build.setting.marked().test(step)) {
            return instance.structure.hasEffect(step);
        }
        List<Object> partners = new ArrayList<>();
        List<Message> messages = new ArrayList<>(Outline.inboundMessages(step));
        if (step instanceof Activity.Reply reply) {
            messages.add(reply.message());
        }
        for (Message message : messages) {
            partners.add(message.partnerLink());
            partners.addAll(wiring.clients(instance.outline, Port.of(message)));
        }
        if (step instanceof Activity.Invoke invoke) {
            messages.add(invoke.request());
            instance.structure.sends(invoke).stream()
                    .flatMap(send -> send.providers().stream())
                    .filter(provider -> !wiring.isService(provider))
                    .forEach(provider -> partners.add(provider.outline().process()));
        }
        return messages.stream().anyMatch(this::isObserved)
                || partners.stream()
                        .anyMatch(partner -> copied
                                || dealers.computeIfAbsent(partner, key -> handler) != handler
                                || (partner instanceof BpelProcess process
                                        && wiring.hasOtherPartner(process, instance.process)));
    }

    private boolean isObserved(Message message) {
        String ending = "_" + Identifiers.plain(message.operation().name());
        return instance.build.setting.observed().stream().anyMatch(name -> name.endsWith(ending));
    }
}
