package org.choreogate.conformance.automata;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.conformance.model.Route;
import org.jspecify.annotations.Nullable;

/**
 * The processes of a model, composed as messages come. What a process sends must be possible with what it has been
 * sent. Whatever a process sends is its receiver's to take, and what an open client sends must have a future in which
 * it is taken. So each process is followed on its own, and no product of processes is ever built.
 */
public final class Composition {
    private final MonitorModel model;
    private final BitSet unobserved;
    private final Machines machines;

    /** @param unobserved the routes whose messages may go unseen, besides those that have no keys */
    public Composition(MonitorModel model, BitSet unobserved) {
        this.model = model;
        this.unobserved = unobserved;
        machines = new Machines(model, unobserved);
    }

    private Stream<Integer> senders(int move) {
        Route route = model.routes().get(Move.route(move));
        return (Move.kind(move) == Move.REQUEST ? route.senders() : route.receivers())
                .stream().map(Route.End::process);
    }

    /** The requests and answers that the move's sender may have sent before it, and that may come later. */
    public List<Integer> overtakenBy(int move) {
        return senders(move)
                .flatMap(process -> machines.seats(process).stream())
                .filter(seat -> seat.calls() || machines.signature(seat.route()).hasReply())
                .flatMap(seat -> (seat.calls()
                                ? Stream.of(Move.REQUEST)
                                : Stream.of(Move.RESPONSE, Move.UNDECLARED_FAULT))
                        .map(kind -> Move.of(seat.route(), kind)))
                .distinct()
                .toList();
    }

    /** The standing in which a process has sent the move, and it has not {@linkplain #arrived arrived}. */
    public @Nullable Standing sent(Standing standing, int move) {
        Ends ends = machines.ends(Move.route(move));
        return switch (Move.kind(move)) {
            case Move.REQUEST -> emit(standing, ends.callers(), party -> party.request, false);
            case Move.RESPONSE -> emit(standing, ends.providers(), party -> party.response, false);
            default -> emit(standing, ends.providers(), party -> party.failure, false);
        };
    }

    /** The same processes, where the messages of these routes may go unseen too. */
    public Composition without(BitSet more) {
        BitSet all = (BitSet) more.clone();
        all.or(unobserved);
        return new Composition(model, all);
    }

    public Standing restore(Standing.Saved saved) {
        return new Standing(
                saved.processes().stream()
                        .map(one -> Knowledge.restore(machines.numbered(one.machine()), one))
                        .toArray(Knowledge[]::new),
                saved.partial());
    }

    /** Whether any process of the model has to do with the route. */
    public boolean concerns(int route) {
        Route known = model.routes().get(route);
        return !known.senders().isEmpty() || !known.receivers().isEmpty();
    }

    /** Whether its request is an open client's, and can do nothing but start an instance. */
    public boolean onlyStarts(int route) {
        Ends ends = machines.ends(route);
        boolean starts = ends.fromClient() && ends.senders().isEmpty();
        for (Party party : ends.receivers()) {
            starts &= party.starts() && !party.continues();
        }
        return starts;
    }

    /** The standing after a conversation's first request, or nothing if the conversation must have begun earlier. */
    public @Nullable Standing begin(int route) {
        Ends ends = machines.ends(route);
        Standing standing = Standing.EMPTY;
        boolean begins = false;
        for (Party party : ends.receivers()) {
            if (party.starts() && (party.open || ends.keyless())) {
                begins = true;
                standing = ends.keyless() && !unobserved.get(route)
                        ? standing.with(party.machine.nothing(true))
                        : standing;
                standing = !party.open || party.continues() || party.machine.automaton.joined()
                        ? standing.partial()
                        : standing;
            }
        }
        if (begins) {
            return deliver(standing, ends);
        }
        for (Party party : ends.senders()) {
            if (party.machine.startsUnseen()
                    && of(standing, party).emit(party.request).isPresent()) {
                return after(
                        party.machine.starts.isEmpty() ? standing : standing.partial(), Move.of(route, Move.REQUEST));
            }
        }
        return null;
    }

    /** The standing after the move, or nothing if the model does not allow it. */
    public @Nullable Standing after(Standing standing, int move) {
        Ends ends = machines.ends(Move.route(move));
        int kind = Move.kind(move);
        if (kind == Move.REQUEST) {
            boolean fromClient = false;
            for (List<Party> receiver : ends.providers()) {
                boolean hasRoom = true;
                for (Party party : receiver) {
                    hasRoom = hasRoom && party.open && of(standing, party).hasRoom(party.request);
                }
                fromClient |= hasRoom;
            }
            Standing sent = emit(standing, ends.callers(), party -> party.request, fromClient);
            return sent == null ? null : deliver(sent, ends);
        }
        Standing answered = kind == Move.RESPONSE || kind >= Move.FAULT
                ? emit(
                        standing,
                        ends.providers(),
                        party -> kind == Move.RESPONSE ? party.response : party.failure,
                        ends.toOutside())
                : astray(standing, ends, kind != Move.UNSEEN);
        return answered == null ? null : arrived(answered, move);
    }

    /** The standing in which the route's provider may have answered, and the answer is still on its way. */
    public Standing withAnswerUnderWay(Standing standing, int route) {
        return astray(standing, machines.ends(route), false);
    }

    /** @param byOthers whether a party without a process can have sent it */
    private @Nullable Standing emit(
            Standing standing, List<List<Party>> senders, ToIntFunction<Party> symbol, boolean byOthers) {
        Standing result = standing;
        List<List<Party>> able = new ArrayList<>(1);
        for (List<Party> sender : senders) {
            Standing after = emit(standing, sender, symbol);
            if (after != null) {
                able.add(sender);
                result = after;
            }
        }
        if (able.size() + (byOthers ? 1 : 0) == 1) {
            return result;
        }
        boolean isExplained = !able.isEmpty();
        result = standing;
        for (List<Party> sender : able.isEmpty() ? senders : able) {
            for (Party party : sender) {
                if (!able.isEmpty()) {
                    result = result.with(of(result, party).maybeEmit(symbol.applyAsInt(party)));
                } else if (mayBeOlder(standing, party)) {
                    isExplained = true;
                    for (Machine view : machines.views(party.machine.process)) {
                        result = result.with(view.older);
                    }
                }
            }
        }
        return isExplained ? result : null;
    }

    private @Nullable Standing emit(Standing standing, List<Party> sender, ToIntFunction<Party> symbol) {
        Standing result = standing;
        for (Party party : sender) {
            Optional<Knowledge> next = of(standing, party).emit(symbol.applyAsInt(party));
            if (next.isEmpty()) {
                return null;
            }
            result = result.with(next.get());
        }
        return result;
    }

    /** Whether the process may have an instance with this conversation's key whose start the monitor never saw. */
    private boolean mayBeOlder(Standing standing, Party party) {
        return !of(standing, party).isStarted()
                && (standing.isPartial()
                        || party.machine.automaton.entries().stream()
                                .anyMatch(entry -> standing.find(machines.numbered(entry)) == null));
    }

    private Standing deliver(Standing standing, Ends ends) {
        Standing result = standing;
        boolean certain = ends.providers().size() == 1 && !ends.toOutside();
        for (Party party : ends.receivers()) {
            Knowledge now = of(result, party);
            if (party.continues() && standing.isPartial() && !now.isStarted()) {
                result = result.with(now.addToEarlier(party.request));
            } else {
                result = result.with(certain ? now.add(party.request) : now.maybeAdd(party.request));
            }
        }
        return result;
    }

    /** The provider may answer unseen. After a failure it may also never have got the request. */
    private Standing astray(Standing standing, Ends ends, boolean failed) {
        Standing result = standing;
        for (Party party : ends.receivers()) {
            Knowledge now = of(result, party).add(party.response).add(party.failure);
            result = result.with(failed ? now.maybeRemove(party.request) : now);
        }
        return result;
    }

    /** The standing after a message has reached its receiver, with nothing asked of its sender. */
    public Standing arrived(Standing standing, int move) {
        Ends ends = machines.ends(Move.route(move));
        int kind = Move.kind(move);
        if (kind == Move.REQUEST) {
            return deliver(standing, ends);
        }
        Standing result = standing;
        for (Party party : ends.senders()) {
            Knowledge now = result.find(party.machine);
            if (now != null) {
                result = result.with(
                        switch (kind) {
                            case Move.RESPONSE -> now.add(party.response);
                            case Move.FAILURE, Move.UNDECLARED_FAULT -> now.add(party.failure);
                            case Move.UNSEEN -> now.add(party.response).add(party.failure);
                            default -> now.add(party.faults.get(kind - Move.FAULT));
                        });
            }
        }
        return result;
    }

    public Prospects prospects(Standing standing) {
        return new Prospects(machines, unobserved, standing, party -> of(standing, party));
    }

    private Knowledge of(Standing standing, Party party) {
        Knowledge known = standing.find(party.machine);
        return known == null ? machines.nothing(party.machine) : known;
    }
}
