package org.choreogate.translator.plan;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.choreogate.translator.map.Resource;

/** The size of each resource in a model. All start small, and grow where a check finds them too small. */
public record Bounds(Map<Resource, Integer> grown) {
    public static final Bounds SMALLEST = new Bounds(Map.of());

    public Bounds {
        grown = Map.copyOf(grown);
    }

    public int of(Resource resource) {
        int start =
                switch (resource.kind()) {
                    case ROUNDS -> resource.most();
                    case QUEUED_MESSAGES -> Math.min(2, resource.most());
                    default -> 1;
                };
        return grown.getOrDefault(resource, start);
    }

    public Bounds with(Collection<Resource> resources, int size) {
        Map<Resource, Integer> changed = new HashMap<>(grown);
        resources.forEach(resource -> changed.put(resource, size));
        return new Bounds(changed);
    }

    /** Doubles each of the resources that is worth it. The result equals this if none is. */
    public Bounds grow(Collection<Resource> resources) {
        Map<Resource, Integer> larger = new HashMap<>(grown);
        for (Resource resource : resources) {
            if (of(resource) < resource.most()) {
                larger.put(resource, Math.min(resource.most(), 2 * of(resource)));
            }
        }
        return new Bounds(larger);
    }
}
