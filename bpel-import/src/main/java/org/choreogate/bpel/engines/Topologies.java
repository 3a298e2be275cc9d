package org.choreogate.bpel.engines;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.choreogate.bpel.files.Document;
import org.choreogate.bpel.files.Nearest;
import org.choreogate.bpel.files.SourceFile;
import org.choreogate.bpel.lower.Role;
import org.choreogate.bpel.source.ProcessSource;
import org.choreogate.bpel.xml.ReadException;
import org.choreogate.bpel.xml.XmlElement;
import org.choreogate.bpel.xml.XmlReader;

/**
 * BPEL4Chor topologies, with their groundings. They are read before the processes, because an activity learns its
 * partner and operation only from the message link that names it.
 */
public final class Topologies {
    private final Map<String, Nearest<Role>> roles = new HashMap<>();

    /** Only abstract processes take part in a topology, so no other XML file is opened for an estate without one. */
    public Topologies(Estate estate, List<ProcessSource> sources) {
        List<Document> topologies = new ArrayList<>();
        Nearest<Document> groundings = new Nearest<>();
        for (SourceFile file :
                sources.stream().anyMatch(ProcessSource::isAbstract) ? estate.files : List.<SourceFile>of()) {
            String root = file.extension().equals("xml") ? rootName(file) : "";
            if (root.equals("topology")) {
                estate.read(file).ifPresent(topologies::add);
            } else if (root.startsWith("grounding")) {
                estate.read(file).ifPresent(grounding -> groundings.put(file, grounding));
            }
        }
        for (Document topology : topologies) {
            new Topology(topology.root(), groundings.to(topology.file()).map(Document::root))
                    .roles.forEach((process, role) -> roles.computeIfAbsent(process, key -> new Nearest<>())
                            .put(topology.file(), role));
        }
    }

    public Role roleOf(ProcessSource source) {
        return Optional.ofNullable(roles.get(source.name().getLocalPart()))
                .filter(candidates -> source.isAbstract())
                .flatMap(candidates -> candidates.to(source.document().file()))
                .orElse(Role.NONE);
    }

    /** A broken file counts by its name. */
    private static String rootName(SourceFile file) {
        try {
            return XmlReader.rootName(file.name(), file.bytes()).getLocalPart();
        } catch (ReadException e) {
            return file.fileName().contains("topology") ? "topology" : "";
        }
    }

    private static final class Topology {
        final Map<String, Role> roles = new TreeMap<>();
        private final Map<String, String> processOfType = new HashMap<>();
        private final Map<String, String> processOfParticipant = new HashMap<>();
        private final Map<String, String> operations = new HashMap<>();

        Topology(XmlElement root, Optional<XmlElement> grounding) {
            for (XmlElement type : root.find("participantType")) {
                processOfType.put(type.token("name"), localPart(type.token("participantBehaviorDescription")));
            }
            root.children("participants").forEach(participants -> addParticipants(participants, ""));
            grounding.ifPresent(element -> element.find("messageLink")
                    .forEach(link -> operations.put(link.token("name"), link.token("operation"))));
            List<XmlElement> links = root.find("messageLink");
            Set<XmlElement> replies = Collections.newSetFromMap(new IdentityHashMap<>());
            for (XmlElement link : links) {
                // An activity that both sends and receives is an invoke, and what it receives is the reply.
                Optional<XmlElement> reply = links.stream()
                        .filter(other -> other.token("receiveActivity").equals(link.token("sendActivity"))
                                && process(other, "receiver").equals(process(link, "sender")))
                        .findFirst();
                addChannel(link, operation(link), reply.isPresent());
                reply.ifPresent(replies::add);
            }
            for (XmlElement link : links) {
                Role.Channel request =
                        role(process(link, "receiver")).channels().get(link.token("receiveActivity"));
                if (replies.contains(link) && request != null) {
                    role(process(link, "sender"))
                            .channels()
                            .put(
                                    link.token("sendActivity"),
                                    new Role.Channel(process(link, "receiver"), request.operation(), true));
                }
            }
        }

        private void addParticipants(XmlElement parent, String inherited) {
            for (XmlElement member : parent.children()) {
                String process = processOfType.getOrDefault(member.token("type"), inherited);
                processOfParticipant.put(member.token("name"), process);
                if (member.localName().equals("participantSet")) {
                    Pattern.compile("\\s+")
                            .splitAsStream(member.token("forEach"))
                            .forEach(loop -> processOfType.values().forEach(owner -> role(owner)
                                    .sets()
                                    .putIfAbsent(localPart(loop), member.token("name"))));
                }
                addParticipants(member, process);
            }
        }

        /** A request's channel replaces what its reply's link says about the same activity. */
        private void addChannel(XmlElement link, String operation, boolean hasReply) {
            String sender = process(link, "sender");
            String receiver = process(link, "receiver");
            role(sender).channels().put(link.token("sendActivity"), new Role.Channel(receiver, operation, hasReply));
            role(receiver)
                    .channels()
                    .putIfAbsent(link.token("receiveActivity"), new Role.Channel(sender, operation, hasReply));
        }

        private String operation(XmlElement link) {
            return Stream.of(
                            operations.getOrDefault(link.token("name"), ""),
                            link.token("messageName"),
                            link.token("name"))
                    .filter(name -> !name.isEmpty())
                    .findFirst()
                    .orElse(link.token("receiveActivity"));
        }

        /** Any of several {@code senders} may send; they are of one type. */
        private String process(XmlElement link, String end) {
            String participant =
                    link.attribute(end).orElse(link.token(end + "s")).strip().split("\\s+", 2)[0];
            return processOfParticipant.getOrDefault(participant, participant);
        }

        private Role role(String process) {
            return roles.computeIfAbsent(process, key -> new Role(new HashMap<>(), new HashMap<>()));
        }

        private static String localPart(String name) {
            return name.substring(name.indexOf(':') + 1);
        }
    }
}
