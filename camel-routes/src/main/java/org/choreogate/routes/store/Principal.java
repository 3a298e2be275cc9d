package org.choreogate.routes.store;

import java.util.List;
import java.util.Locale;

/**
 * Whom a token stands for.
 *
 * @param environments those that it may use; an admin may use all
 * @param party for a partner, the party whose reports it may read
 */
public record Principal(String name, Role role, List<String> environments, String party) {
    public enum Role {
        ADMIN,
        DEPLOYER,
        /** Reads what a deployer reads, and the metrics. */
        OBSERVER,
        PARTNER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Principal {
        environments = List.copyOf(environments);
    }

    public boolean mayUse(String environment) {
        return role == Role.ADMIN || environments.contains(environment);
    }
}
