package org.choreogate.bpel.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A schema in which every decision depends on the seed and on the decision's place alone, so that one can be changed
 * while the rest stay. It also writes instances, most of which are valid.
 */
final class RandomSchema {
    private static final int[][] OCCURRENCES = {{1, 1}, {1, 1}, {0, 1}, {0, -1}, {1, -1}, {2, 3}, {0, 2}};

    final Set<String> decisions = new LinkedHashSet<>();
    final TestSchema schema;

    private final long seed;
    private final String changed;
    private final Piece root;

    private record Piece(String xsd, Function<Random, String> instance) {}

    RandomSchema(long seed, String changed) {
        this.seed = seed;
        this.changed = changed;
        Piece base = group("b", 1, false);
        Piece extension = group("x", 1, false);
        boolean hasSubtype = pick("subtype", 3) > 0;
        boolean hasMember = pick("member", 3) > 0;
        Piece body = group("g", 0, true);
        Piece attributes = attributes("r");
        schema = new TestSchema("<element name='m'><complexType><sequence>" + body.xsd
                + "<element name='typed' type='t:Base' minOccurs='0'/><element ref='t:head' minOccurs='0'/>"
                + "<element ref='t:m' minOccurs='0' maxOccurs='" + (1 + pick("self", 2)) + "'/></sequence>"
                + attributes.xsd + "</complexType></element>"
                + "<complexType name='Base'>" + base.xsd + "</complexType>"
                + (hasSubtype
                        ? "<complexType name='More'><complexContent><extension base='t:Base'>" + extension.xsd
                                + "</extension></complexContent></complexType>"
                        : "")
                + "<element name='head' type='int'/>"
                + (hasMember ? "<element name='member' type='byte' substitutionGroup='t:head'/>" : ""));
        root = new Piece("", random -> {
            String typed = random.nextBoolean()
                    ? "<typed>" + base.instance.apply(random) + "</typed>"
                    : hasSubtype
                            ? "<typed i:type='More'>" + base.instance.apply(random) + extension.instance.apply(random)
                                    + "</typed>"
                            : "";
            return "<m xmlns='urn:t' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'"
                    + attributes.instance.apply(random) + ">" + body.instance.apply(random) + typed
                    + (hasMember && random.nextBoolean() ? "<member>1</member>" : "")
                    + (random.nextInt(4) == 0 ? instance(random).repeat(1 + random.nextInt(2)) : "") + "</m>";
        });
    }

    String instance(Random random) {
        return root.instance.apply(random);
    }

    private int pick(String place, int options) {
        decisions.add(place);
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + place.hashCode());
        int choice = random.nextInt(options);
        return place.equals(changed) ? (choice + 1 + random.nextInt(options - 1)) % options : choice;
    }

    private Piece group(String place, int depth, boolean nested) {
        boolean choice = pick(place + "?kind", 3) == 0;
        List<Piece> items = new ArrayList<>();
        for (int index = 0, count = 1 + pick(place + "?count", 3); index < count; index++) {
            String inner = place + index;
            int kind = pick(inner + "?what", 8);
            items.add(
                    kind == 0 && nested && depth < 2
                            ? group(inner, depth + 1, true)
                            : kind == 1 ? wildcard(inner) : element(inner, depth));
        }
        return occurring(
                place,
                choice ? "choice" : "sequence",
                "",
                items.stream().map(Piece::xsd).collect(Collectors.joining()),
                random -> choice
                        ? items.get(random.nextInt(items.size())).instance.apply(random)
                        : items.stream()
                                .map(item -> item.instance.apply(random))
                                .collect(Collectors.joining()));
    }

    private Piece wildcard(String place) {
        List<String> spaces = List.of("urn:" + place, "urn:" + place + "z").subList(0, 1 + pick(place + "?spaces", 2));
        return occurring(
                place,
                "any",
                " processContents='lax' namespace='" + String.join(" ", spaces) + "'",
                "",
                random -> "<free xmlns='" + spaces.get(random.nextInt(spaces.size())) + "'/>");
    }

    private Piece element(String place, int depth) {
        int shape = pick(place + "?shape", depth < 2 ? 6 : 4);
        Piece attributes = shape < 4 ? new Piece("", random -> "") : attributes(place);
        Piece content = shape < 4 ? simple(place) : shape == 4 ? group(place + "_", depth + 1, true) : all(place);
        boolean nillable = pick(place + "?nil", 5) == 0;
        return occurring(
                place,
                "element",
                " name='" + place + "' nillable='" + nillable + "'",
                shape < 4 ? content.xsd : "<complexType>" + content.xsd + attributes.xsd + "</complexType>",
                random -> "<" + place + attributes.instance.apply(random)
                        + (nillable && random.nextInt(3) == 0 ? " i:nil='true'>" : ">" + content.instance.apply(random))
                        + "</" + place + ">");
    }

    private Piece all(String place) {
        boolean ordered = pick(place + "?ordered", 4) == 0;
        Map<String, Integer> minimum = new LinkedHashMap<>();
        for (int index = 0, count = 2 + 6 * pick(place + "?wide", 2); index < count; index++) {
            minimum.put("a" + index, pick(place + "?needs" + index, 2));
        }
        String tag = ordered ? "sequence" : "all";
        StringBuilder xsd = new StringBuilder("<" + tag + ">");
        minimum.forEach((name, min) -> xsd.append("<element name='" + name + "' minOccurs='" + min + "'/>"));
        return new Piece(xsd + "</" + tag + ">", random -> {
            List<String> names = new ArrayList<>(minimum.keySet());
            names.removeIf(name -> minimum.get(name) == 0 && random.nextBoolean());
            if (!ordered) {
                Collections.shuffle(names, random);
            }
            return names.stream().map(name -> "<" + name + "/>").collect(Collectors.joining());
        });
    }

    private Piece attributes(String place) {
        int use = pick(place + "?use", 3);
        boolean open = pick(place + "?open", 4) == 0;
        Piece value = simple(place + "@");
        return new Piece(
                (use == 0
                                ? ""
                                : "<attribute name='k' use='" + (use == 1 ? "optional" : "required") + "'>" + value.xsd
                                        + "</attribute>")
                        + (open ? "<anyAttribute processContents='skip'/>" : ""),
                random -> (use == 2 || (use == 1 && random.nextBoolean())
                                ? " k='" + value.instance.apply(random) + "'"
                                : "")
                        + (open && random.nextBoolean() ? " free='1'" : ""));
    }

    private Piece simple(String place) {
        String definition = SimpleTypes.DEFINITIONS.get(pick(place + "?type", SimpleTypes.DEFINITIONS.size()));
        List<String> texts = SimpleTypes.validTexts(definition);
        return new Piece(definition, random -> texts.get(random.nextInt(texts.size())));
    }

    private Piece occurring(String place, String tag, String attributes, String inner, Function<Random, String> once) {
        int[] range = OCCURRENCES[pick(place + "?occurs", OCCURRENCES.length)];
        return new Piece(
                "<%s%s minOccurs='%d' maxOccurs='%s'>%s</%1$s>"
                        .formatted(tag, attributes, range[0], range[1] < 0 ? "unbounded" : range[1], inner),
                random -> Stream.generate(() -> once.apply(random))
                        .limit(random.nextInt(range[0], (range[1] < 0 ? 4 : range[1]) + 1))
                        .collect(Collectors.joining()));
    }
}
