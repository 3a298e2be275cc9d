package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.choreogate.connector.Cell;
import org.choreogate.connector.RequestReplyPort;
import org.choreogate.translator.data.Payload;
import org.choreogate.translator.data.Slice;
import org.choreogate.translator.map.Meaning;
import org.choreogate.translator.plan.Channel;
import org.choreogate.translator.plan.Outline;
import org.choreogate.translator.plan.Port;
import org.choreogate.translator.plan.Route;

/**
 * Cuts a conversation at its recursive calls, so that each side is a finite scheme. The calls that a scheme makes are
 * taken and answered by labels of their own, and so is the one call that it serves.
 */
public final class Boundary {
    /** What a recursive process is called with. Calls with equal signatures behave alike. */
    public record Signature(Outline outline, Port port, Channel channel, Payload payload) {}

    private final Set<Outline> recursive;
    private final Optional<Signature> served;
    private final Map<String, Signature> calls = new LinkedHashMap<>();
    private final Map<String, Object> answers = new LinkedHashMap<>();
    private final Map<String, Object> returns = new LinkedHashMap<>();
    private boolean isClosed = true;

    /** @param served the call that the scheme serves, or empty for the one that open clients start */
    public Boundary(Set<Outline> recursive, Optional<Signature> served) {
        this.recursive = recursive;
        this.served = served;
    }

    /** Cuts nothing. */
    public static Boundary none() {
        return new Boundary(Set.of(), Optional.empty());
    }

    Set<Outline> recursive() {
        return recursive;
    }

    boolean servesCall() {
        return served.isPresent();
    }

    /** The labels at which a recursive call begins. */
    public Map<String, Signature> calls() {
        return Collections.unmodifiableMap(calls);
    }

    /** The labels at which such a call gets its answer. */
    public Map<String, Object> answers() {
        return Collections.unmodifiableMap(answers);
    }

    /** The labels at which the scheme's own answer reaches its caller. */
    public Map<String, Object> returns() {
        return Collections.unmodifiableMap(returns);
    }

    /** Whether calls and their answers are the only messages that cross the boundary. */
    public boolean isClosed() {
        return isClosed;
    }

    void open(Build build) {
        recursive.forEach(build::noteFailing);
        served.ifPresent(signature -> serve(build, signature));
    }

    private void serve(Build build, Signature signature) {
        Lane lane = new Lane(
                new RequestReplyPort<>(build.assembly, signature.channel().identifier(), ""), signature.channel());
        build.mailbox(new Route.Mailbox(
                        signature.outline(), build.cast.pools().get(0).slots(), signature.port()))
                .call(lane);
        Cell<Boolean> called = build.assembly.cell("CALLER", "", false);
        String call = build.assembly.label("enter");
        called.move(call, false, true);
        called.require(Build.COMPLETE, true);
        lane.port().invoke(call, signature.payload());
        build.at(Build.Phase.OUTPUTS, () -> lane.port().answers().forEach(answer -> {
            String label = build.assembly.label("return");
            lane.port().output(label, answer);
            returns.put(label, answer);
        }));
    }

    /** Stands in for the provider of a port that no instance of this scheme takes from. */
    void standIn(Build build, Route.Mailbox address, List<Lane> lanes) {
        if (!recursive.contains(address.outline()) || !address.outline().creates(address.port())) {
            isClosed = false;
            return;
        }
        List<Lane.Answer> possible = new ArrayList<>();
        Slice.Content content =
                new Slice.Content(address.outline().process(), address.port().operation(), true);
        build.setting
                .slice()
                .payloads(content)
                .forEach(payload -> possible.add(new Lane.Answer(payload, Optional.empty())));
        Stream.concat(address.outline().faultReplies(address.port()).stream(), Stream.of(Meaning.PROVIDER_FAILED))
                .forEach(fault -> possible.add(new Lane.Answer(Payload.UNKNOWN, Optional.of(fault))));
        for (Lane lane : lanes) {
            for (Payload payload : lane.port().requests()) {
                String label = build.assembly.label("descend");
                lane.port().receive(label, payload);
                calls.put(label, new Signature(address.outline(), address.port(), lane.channel(), payload));
            }
            for (Lane.Answer answer : possible) {
                String label = build.assembly.label("ascend");
                lane.port().reply(label, answer);
                answers.put(label, answer);
            }
        }
    }
}
