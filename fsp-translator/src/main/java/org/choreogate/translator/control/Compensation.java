package org.choreogate.translator.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.choreogate.bpel.model.Position;
import org.choreogate.connector.Cell;
import org.choreogate.translator.plan.Outline;
import org.jspecify.annotations.Nullable;

/** How one copy of a scope is compensated, and how it compensates the scopes inside it. */
final class Compensation {
    final Region region = new Region();
    private final ScopeRun run;
    private final Instance instance;
    private final Position position;
    private final Map<Optional<String>, Routine> groups = new HashMap<>();
    private final List<String> completions = new ArrayList<>(1);
    private @Nullable Handler handler;

    private record Handler(Cell<Boolean> installed, Routine routine) {}

    Compensation(ScopeRun run, Instance instance) {
        this.run = run;
        this.instance = instance;
        position = run.scope.header().position();
    }

    boolean hasInnerScopes() {
        return Outline.forwardChildren(run.scope).stream().anyMatch(instance.structure::isCompensable);
    }

    /** What an earlier run of the scope has left installed inside it no longer counts after this label. */
    void enterOn(String label) {
        instance.build.at(Build.Phase.CHECKS, () -> region.installed().forEach(cell -> cell.reset(label)));
    }

    void completeOn(String label) {
        completions.add(label);
    }

    /** Whether the scope has completed and is not yet compensated, if anything can ask for that. */
    Optional<Cell<Boolean>> installed() {
        return Optional.ofNullable(handler).map(Handler::installed);
    }

    /** The state that runs the scope's compensation handler if it is installed. */
    int compensate(Context caller, int next) {
        if (handler == null) {
            Cell<Boolean> installed = instance.lastingCell(
                    "COMPLETED", "Whether the scope in " + position + " can be compensated.", false);
            completions.forEach(label -> installed.set(label, true));
            handler = new Handler(
                    installed,
                    new Routine(
                            run,
                            instance,
                            "The compensation handler of the scope in " + position,
                            (context, done) -> run.scope
                                    .handlers()
                                    .compensation()
                                    .map(activity -> Activities.translate(activity, context, done))
                                    .orElseGet(() -> compensateInside(Optional.empty(), context, done))));
        }
        Handler own = handler;
        int state = caller.begin("undo", "compensates the scope if it has completed", position);
        own.installed().move(own.routine().call(caller, state, next), true, false);
        own.installed().require(caller.strand().edge(state, "pass", next), false);
        return state;
    }

    /** The state that compensates the scopes inside this one in default order, or only those with a name. */
    int compensateInside(Optional<String> target, Context caller, int next) {
        if (!hasInnerScopes()) {
            return next;
        }
        Routine group = groups.computeIfAbsent(
                target,
                key -> new Routine(
                        run,
                        instance,
                        "Compensation of the scopes inside " + position,
                        (context, done) ->
                                new UndoOrder(target, instance.structure).translate(run.scope, region, context, done)));
        int state = caller.begin("undo", "compensates the scopes inside", position);
        group.call(caller, state, next);
        return state;
    }
}
