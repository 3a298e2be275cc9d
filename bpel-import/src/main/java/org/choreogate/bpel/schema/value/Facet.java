package org.choreogate.bpel.schema.value;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.choreogate.bpel.schema.regular.TextPattern;
import org.jspecify.annotations.Nullable;

/** One constraint of a simple type. The patterns of one restriction are alternatives, as are its enumerated values. */
public final class Facet {
    public enum Kind {
        LENGTH("length"),
        MIN_LENGTH("minLength"),
        MAX_LENGTH("maxLength"),
        TOTAL_DIGITS("totalDigits"),
        FRACTION_DIGITS("fractionDigits"),
        MIN_INCLUSIVE("minInclusive"),
        MIN_EXCLUSIVE("minExclusive"),
        MAX_INCLUSIVE("maxInclusive"),
        MAX_EXCLUSIVE("maxExclusive"),
        PATTERN("pattern"),
        ENUMERATION("enumeration");

        public final String schemaName;

        Kind(String schemaName) {
            this.schemaName = schemaName;
        }

        boolean isLength() {
            return compareTo(MAX_LENGTH) <= 0;
        }

        boolean isBound() {
            return compareTo(MIN_INCLUSIVE) >= 0 && compareTo(MAX_EXCLUSIVE) <= 0;
        }
    }

    final Kind kind;
    final List<String> values;
    private final Set<String> spelled;
    private volatile @Nullable TextPattern pattern;

    public Facet(Kind kind, List<String> values) {
        this.kind = kind;
        this.values = List.copyOf(values);
        this.spelled = Set.copyOf(values);
    }

    /** @param text a value of the type's base, with its white space normalised */
    boolean allows(String text, SimpleType type) {
        if (kind.isBound() && !type.primitive().isOrderedValue(value())) {
            return true;
        }
        return switch (kind) {
            case PATTERN -> pattern().matches(text);
            case ENUMERATION -> spelled.contains(text) || values.stream().anyMatch(value -> type.same(text, value));
            case LENGTH -> !(type.length(text) < count() || type.length(text) > count());
            case MIN_LENGTH -> !(type.length(text) < count());
            case MAX_LENGTH -> !(type.length(text) > count());
            case TOTAL_DIGITS, FRACTION_DIGITS -> type.primitive() != Primitive.DECIMAL || !(digits(text) > count());
            case MIN_INCLUSIVE -> type.primitive().compare(text, value()) >= 0;
            case MIN_EXCLUSIVE -> type.primitive().compare(text, value()) > 0;
            case MAX_INCLUSIVE -> type.primitive().compare(text, value()) <= 0;
            case MAX_EXCLUSIVE -> type.primitive().compare(text, value()) < 0;
        };
    }

    String value() {
        return values.get(0).strip();
    }

    /** The value as a number, or NaN, which constrains nothing. */
    double count() {
        try {
            return Double.parseDouble(value());
        } catch (NumberFormatException malformed) {
            return Double.NaN;
        }
    }

    /** The texts that a pattern or an enumeration spells out. */
    TextPattern pattern() {
        TextPattern compiled = pattern;
        if (compiled == null) {
            compiled = TextPattern.anyOf(
                    kind == Kind.PATTERN
                            ? values
                            : values.stream()
                                    .map(value -> value.replaceAll("[\\\\|.?*+(){}\\[\\]]", "\\\\$0"))
                                    .toList());
            pattern = compiled;
        }
        return compiled;
    }

    private int digits(String text) {
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        int fraction = Math.max(0, number.scale());
        return kind == Kind.FRACTION_DIGITS ? fraction : Math.max(0, number.precision() - number.scale()) + fraction;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Facet facet && kind == facet.kind && values.equals(facet.values);
    }

    @Override
    public int hashCode() {
        return 31 * kind.schemaName.hashCode() + values.hashCode();
    }
}
