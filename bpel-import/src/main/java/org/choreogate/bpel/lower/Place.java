package org.choreogate.bpel.lower;

import java.util.ArrayList;
import java.util.List;
import org.choreogate.bpel.model.Copy;
import org.choreogate.bpel.model.DataPath;

/**
 * Where in a variable an expression points.
 *
 * @param exact whether it is the node at the path, and not just somewhere at or below it
 */
record Place(DataPath path, boolean exact) {
    static Place of(String variable) {
        return new Place(new DataPath(variable, List.of()), true);
    }

    /** One step down, unless the way has already been lost. */
    Place child(String step) {
        if (!exact) {
            return this;
        }
        List<String> steps = new ArrayList<>(path.steps());
        steps.add(step);
        return new Place(new DataPath(path.variable(), steps), true);
    }

    Place within() {
        return new Place(path, false);
    }

    Place withinParent() {
        List<String> steps = path.steps();
        return new Place(new DataPath(path.variable(), steps.subList(0, Math.max(0, steps.size() - 1))), false);
    }

    Place anywhere() {
        return of(path.variable()).within();
    }

    Copy.Target target() {
        return exact ? new Copy.At(path) : new Copy.Within(path);
    }

    /** A write of which nothing more is known. */
    Copy forgotten() {
        return new Copy(new Copy.Unknown(), new Copy.Within(path));
    }
}
