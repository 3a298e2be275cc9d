package org.choreogate.conformance.track;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.choreogate.conformance.automata.Knowledge;
import org.choreogate.conformance.automata.Standing;
import org.choreogate.conformance.contract.Ledger;
import org.jspecify.annotations.Nullable;

/** Turns the conversations of one version into values, and back. */
final class Stills {
    private static final int MOST_REMEMBERED = 10_000;
    private static final ObjectMapper JSON = arrays();

    final long model;
    final Version version;

    private final Map<Standing, String> texts = new HashMap<>();
    private final Map<String, Standing> standings = new HashMap<>();

    Stills(long model, Version version) {
        this.model = model;
        this.version = version;
    }

    private static ObjectMapper arrays() {
        ObjectMapper mapper = new ObjectMapper();
        List.of(Standing.Saved.class, Knowledge.Saved.class).forEach(type -> mapper.configOverride(type)
                .setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)));
        return mapper;
    }

    /** @param names gets what each open call was saved as */
    Conversation thaw(Still still, Registry registry, Map<Call, Still.Awaited> names) {
        Conversation conversation =
                new Conversation(version, still.born(), still.fresh() ? Ledger.FRESH : Ledger.UNKNOWN);
        conversation.lastSeen = still.lastSeen();
        conversation.keys = still.keys();
        conversation.standing = still.standing() == null ? null : standing(still.standing());
        conversation.history = still.history();
        conversation.scenarios = still.scenarios();
        conversation.replayable = still.replayable();
        conversation.completed = still.completed();
        conversation.degraded = still.degraded();
        conversation.overdue = still.overdue();
        List<Call> calls = new ArrayList<>(still.calls().size());
        for (Still.Awaited awaited : still.calls()) {
            Call call = new Call(conversation, awaited.route());
            call.underWay = awaited.underWay();
            if (awaited.due() != Still.NEVER) {
                call.timer = registry.deadlines.start(conversation, call.route, true, awaited.due());
            }
            calls.add(call);
            names.put(call, awaited);
        }
        conversation.calls = List.copyOf(calls);
        still.callbacks()
                .forEach(one -> registry.deadlines.start(conversation, one.route(), false, one.due(), one.overtaker()));
        still.keys().forEach(key -> registry.table.learn(conversation, key));
        registry.table.touch(conversation);
        return conversation;
    }

    Still freeze(Conversation conversation, long born, Map<Call, Still.Awaited> names) {
        List<Still.Awaited> calls = new ArrayList<>(conversation.calls.size());
        for (Call call : conversation.calls) {
            Still.Awaited name = Objects.requireNonNull(names.get(call));
            long due = call.timer != null && conversation.timers.contains(call.timer) ? call.timer.due() : Still.NEVER;
            calls.add(new Still.Awaited(name.call(), name.anchor(), call.route, call.underWay, due));
        }
        List<Still.Callback> callbacks = new ArrayList<>(0);
        for (Deadlines.Timer timer : conversation.timers) {
            if (!timer.isReply()) {
                callbacks.add(new Still.Callback(timer.route(), timer.due(), timer.overtaker()));
            }
        }
        return new Still(
                model,
                born,
                conversation.lastSeen,
                conversation.keys,
                conversation.standing == null ? null : text(conversation.standing),
                conversation.history,
                conversation.scenarios,
                !conversation.ledger.isUnknown(),
                conversation.replayable,
                conversation.completed,
                conversation.degraded,
                conversation.overdue,
                conversation.isOpen(),
                calls,
                callbacks);
    }

    /** A conversation that allows whatever either allows, if they differ in little but their standings. */
    @Nullable
    Still either(Still one, Still other) {
        if (one.model() != other.model()
                || one.fresh() != other.fresh()
                || (one.standing() == null) != (other.standing() == null)
                || !Arrays.equals(one.scenarios(), other.scenarios())
                || !Set.copyOf(one.keys()).equals(Set.copyOf(other.keys()))
                || !Set.copyOf(one.calls()).equals(Set.copyOf(other.calls()))
                || !Set.copyOf(one.callbacks()).equals(Set.copyOf(other.callbacks()))) {
            return null;
        }
        String standing = one.standing();
        if (standing != null && other.standing() != null && !standing.equals(other.standing())) {
            standing = text(standing(standing).or(standing(other.standing())));
        }
        return new Still(
                model,
                Math.min(one.born(), other.born()),
                one.lastSeen(),
                one.keys(),
                standing,
                one.history(),
                one.scenarios(),
                one.fresh(),
                one.replayable() && other.replayable() && Objects.equals(standing, one.standing()),
                one.completed(),
                one.degraded(),
                one.overdue() || other.overdue(),
                one.open() && other.open(),
                one.calls(),
                one.callbacks());
    }

    private String text(Standing standing) {
        if (texts.size() > MOST_REMEMBERED) {
            texts.clear();
        }
        return texts.computeIfAbsent(
                standing, key -> JSON.valueToTree(standing.save()).toString());
    }

    private Standing standing(String text) {
        if (standings.size() > MOST_REMEMBERED) {
            standings.clear();
        }
        return standings.computeIfAbsent(text, key -> {
            try {
                return version.composition.restore(JSON.readValue(text, Standing.Saved.class));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
