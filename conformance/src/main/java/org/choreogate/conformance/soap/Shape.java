package org.choreogate.conformance.soap;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.choreogate.conformance.Key;
import org.choreogate.conformance.model.Route;
import org.choreogate.conformance.model.Signature;

/** One form of one message, with the slots into which a scan puts its keys. */
final class Shape {
    /** A longer value is kept as its start and a digest, so that a conversation's size has a bound. */
    private static final int LONGEST_VALUE = 128;

    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,60}(\\.\\d{0,60})?");

    final Route route;
    final String routeName;
    final Signature.Form form;
    private final List<List<Integer>> slots;

    Shape(Route route, String routeName, Signature.Form form, Function<Signature.Alias, Integer> slot) {
        this.route = route;
        this.routeName = routeName;
        this.form = form;
        slots = form.keys().stream()
                .map(key -> key.properties().stream().map(slot).toList())
                .toList();
    }

    boolean matches(Scan scan) {
        return scan.name.isEmpty()
                ? form.element().isEmpty()
                : Signature.matches(form.element(), scan.namespace, scan.name);
    }

    boolean isFilled(Scan scan) {
        for (List<Integer> key : slots) {
            for (int slot : key) {
                if (scan.values[slot] == null) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Adds each key of which the message has every property. */
    void addKeys(Scan scan, List<Key> keys) {
        for (int key = 0; key < slots.size(); key++) {
            Signature.KeyRule rule = form.keys().get(key);
            List<String> values = new ArrayList<>(rule.properties().size());
            for (int property = 0; property < rule.properties().size(); property++) {
                String value = scan.values[slots.get(key).get(property)];
                if (value != null) {
                    values.add(rule.properties().get(property).numeric() ? canonical(value) : value);
                }
            }
            if (values.size() == rule.properties().size()) {
                keys.add(key(route.scope(), rule.type(), values.size() == 1 ? values.get(0) : join(values)));
            }
        }
    }

    private static String canonical(String number) {
        return NUMBER.matcher(number).matches()
                ? new BigDecimal(number).stripTrailingZeros().toPlainString()
                : number;
    }

    private static String join(List<String> values) {
        return values.stream()
                .map(value -> value.replace("\\", "\\\\").replace(",", "\\,"))
                .collect(Collectors.joining(","));
    }

    static Key key(String scope, String type, String value) {
        if (value.length() <= LONGEST_VALUE) {
            return new Key(scope, type, value);
        }
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(value.getBytes(StandardCharsets.UTF_8));
            return new Key(
                    scope,
                    type,
                    value.substring(0, LONGEST_VALUE / 2) + "…" + HexFormat.of().formatHex(digest));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
