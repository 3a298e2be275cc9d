package org.choreogate.bpel.settings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.choreogate.bpel.model.Position;

/** What {@code choreogate.yaml} says about who the parties belong to, and about which findings count. */
public record PolicySettings(List<Member> members, List<Grade> grades, List<Exemption> exemptions) {
    static final PolicySettings NONE = new PolicySettings(List.of(), List.of(), List.of());

    private static final List<String> WAIVER_KEYS = List.of("fingerprint", "rule", "owner", "reason", "expires");

    /** @param party a process, an open partner link, or {@code process/partnerLink} */
    public record Member(String organization, String party, Position position) {}

    public record Grade(String rule, String severity, Position position) {}

    /** A waiver as it was written. */
    public record Exemption(Map<String, String> values, Position position) {
        /** Empty if the key was left out. */
        public String value(String key) {
            return values.getOrDefault(key, "");
        }
    }

    PolicySettings withOrganizations(Setting organizations) throws SettingsException {
        List<Member> all = new ArrayList<>(members);
        Map<String, String> placed = new HashMap<>();
        members.forEach(member -> placed.put(member.party(), member.organization()));
        for (Setting organization : organizations.entries()) {
            for (String party : organization.texts()) {
                String other = placed.put(party, organization.key());
                if (other != null && !other.equals(organization.key())) {
                    throw new SettingsException(party + " already belongs to " + other, organization.position());
                }
                all.add(new Member(organization.key(), party, organization.position()));
            }
        }
        return new PolicySettings(List.copyOf(all), grades, exemptions);
    }

    PolicySettings withSeverities(Setting severities) throws SettingsException {
        List<Grade> all = new ArrayList<>(grades);
        for (Setting rule : severities.entries()) {
            all.add(new Grade(rule.key(), String.join(", ", rule.texts()), rule.position()));
        }
        return new PolicySettings(members, List.copyOf(all), exemptions);
    }

    PolicySettings withWaivers(Setting waivers) throws SettingsException {
        List<Exemption> all = new ArrayList<>(exemptions);
        for (Setting waiver : waivers.items()) {
            Map<String, String> values = new HashMap<>();
            for (Setting value : waiver.fields(WAIVER_KEYS).values()) {
                values.put(value.key(), String.join(", ", value.texts()));
            }
            all.add(new Exemption(Map.copyOf(values), waiver.position()));
        }
        return new PolicySettings(members, grades, List.copyOf(all));
    }
}
