package org.choreogate.routes.admission;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import org.choreogate.gate.waiver.Waiver;
import org.choreogate.routes.store.Database;
import org.choreogate.routes.store.Environments;
import org.choreogate.routes.store.Principal;
import org.choreogate.routes.store.Version;
import org.choreogate.routes.store.Versions;
import org.choreogate.routes.store.Waivers;

/** Changes to the rules of admission. Each is written with its entry in the audit log. */
public record Administration(Database database, String actor) {
    public void setMode(String environment, String mode) {
        if (!List.of(Environments.ENFORCE, Environments.ANNOTATE_ONLY).contains(mode)) {
            throw Refusal.unusable("the mode must be enforce or annotate-only");
        }
        database.update(tables -> {
            tables.environments().lock(environment);
            tables.environments().setMode(environment, mode);
            tables.audit().add(actor, environment, "mode", mode);
        });
    }

    /** @param field gives what the user wrote under a name, or the empty text */
    public Waivers.Entry waive(String environment, UnaryOperator<String> field) {
        Waiver waiver;
        try {
            waiver = Waiver.parse(
                    field.apply("fingerprint"),
                    field.apply("rule"),
                    field.apply("owner"),
                    field.apply("reason"),
                    field.apply("expires"));
        } catch (IllegalArgumentException e) {
            throw Refusal.unusable(String.valueOf(e.getMessage()));
        }
        if (waiver.hasExpired(LocalDate.now(ZoneOffset.UTC))) {
            throw Refusal.unusable("the waiver has already expired");
        }
        return database.write(tables -> {
            tables.environments().lock(environment);
            Waivers.Entry entry = tables.waivers(environment).add(waiver);
            String detail = "waiver %d of %s for %s until %s: %s"
                    .formatted(
                            entry.id(),
                            (waiver.rule() + " " + waiver.fingerprint()).strip(),
                            waiver.owner(),
                            waiver.expires(),
                            waiver.reason());
            tables.audit().add(actor, environment, "waiver-added", detail);
            return entry;
        });
    }

    public void withdraw(String environment, long waiver) {
        database.update(tables -> {
            tables.environments().lock(environment);
            if (!tables.waivers(environment).remove(waiver)) {
                throw Refusal.missing("waiver " + waiver);
            }
            tables.audit().add(actor, environment, "waiver-removed", "waiver " + waiver);
        });
    }

    /** While a version has instances, every change must suit it, even after it has been replaced or retired. */
    public void setInstances(String environment, String name, long number, long instances) {
        database.update(tables -> {
            tables.environments().lock(environment);
            Versions versions = tables.versions(environment);
            Version version =
                    versions.find(name, number).orElseThrow(() -> Refusal.missing("version " + number + " of " + name));
            if (versions.hasInstances(version) != (instances > 0)) {
                tables.audit().add(actor, environment, "instances", name + " version " + number + " has " + instances);
            }
            versions.setInstances(version, instances);
        });
    }

    public String issueToken(Principal principal) {
        Names.checked("a token", principal.name());
        principal.environments().forEach(name -> Names.checked("an environment", name));
        if ((principal.role() == Principal.Role.ADMIN)
                != principal.environments().isEmpty()) {
            throw Refusal.unusable("an admin has every environment, and any other role needs a list of environments");
        }
        if ((principal.role() == Principal.Role.PARTNER) == principal.party().isEmpty()) {
            throw Refusal.unusable("a partner needs a party, and no other role has one");
        }
        return database.write(tables -> {
            String detail =
                    principal.name() + ": " + principal.role() + " " + principal.party() + principal.environments();
            tables.audit().add(actor, "", "token-issued", detail);
            return tables.tokens()
                    .issue(principal, "")
                    .orElseThrow(() -> new Refusal(409, "there is already a token named " + principal.name()));
        });
    }

    public void revokeToken(String name) {
        database.update(tables -> {
            if (!tables.tokens().revoke(name)) {
                throw Refusal.missing("token named " + name);
            }
            tables.audit().add(actor, "", "token-revoked", name);
        });
    }
}
