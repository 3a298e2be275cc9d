package org.choreogate.routes.http;

import java.util.Map;
import org.choreogate.routes.store.Principal;
import org.choreogate.routes.store.Principal.Role;

/** Who may call an endpoint. Where its path names an environment, the caller must also have that one. */
public enum Access {
    /** Needs no token. */
    PUBLIC,
    KNOWN,
    /** A partner, too, if the path names its own party. */
    REPORT,
    READ,
    DEPLOY,
    METRICS,
    ADMIN;

    boolean allows(Principal principal, Map<String, String> path) {
        Role role = principal.role();
        boolean byRole =
                switch (this) {
                    case PUBLIC, KNOWN -> true;
                    case REPORT -> role != Role.PARTNER || principal.party().equals(path.get("party"));
                    case READ -> role != Role.PARTNER;
                    case DEPLOY -> role == Role.ADMIN || role == Role.DEPLOYER;
                    case METRICS -> role == Role.ADMIN || role == Role.OBSERVER;
                    case ADMIN -> role == Role.ADMIN;
                };
        String environment = path.get("environment");
        return byRole && (environment == null || principal.mayUse(environment));
    }

    public boolean allows(Principal principal) {
        return allows(principal, Map.of());
    }
}
