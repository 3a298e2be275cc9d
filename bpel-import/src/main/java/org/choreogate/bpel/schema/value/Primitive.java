package org.choreogate.bpel.schema.value;

import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.xml.datatype.DatatypeConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;
import org.choreogate.bpel.schema.regular.TextPattern;

/** The primitive types, each with its lexical form and some typical values. */
@SuppressWarnings("ImmutableEnumChecker") // A form is only compiled late.
public enum Primitive {
    /** A type whose definition is missing. It accepts anything, and is not known to send anything. */
    UNKNOWN("", ""),
    STRING("string", "", "a", "", "a b", "0"),
    BOOLEAN("boolean", "true|false|1|0", "true", "false", "1", "0"),
    DECIMAL("decimal", Forms.NUMBER, "1", "0", "-1", "0.5", "-0.5"),
    FLOAT("float", Forms.FLOATING, "1", "0", "-1", "0.5", "1E3", "INF", "-INF", "NaN"),
    DOUBLE("double", Forms.FLOATING, "1", "0", "-1", "0.5", "1E3", "INF", "-INF", "NaN"),
    DURATION("duration", Forms.DURATION, "P1D", "PT1S", "-P1D", "P9999Y"),
    DATE_TIME("dateTime", Forms.DATE + "T" + Forms.TIME + Forms.ZONE, "2000-01-01T00:00:00", "2000-01-01T00:00:00Z"),
    TIME("time", Forms.TIME + Forms.ZONE, "12:00:00", "12:00:00Z"),
    DATE("date", Forms.DATE + Forms.ZONE, "2000-01-01", "2000-01-01Z"),
    YEAR_MONTH("gYearMonth", Forms.YEAR + "-" + Forms.MONTH + Forms.ZONE, "2000-01"),
    YEAR("gYear", Forms.YEAR + Forms.ZONE, "2000", "2000Z"),
    MONTH_DAY("gMonthDay", "--" + Forms.MONTH + "-" + Forms.DAY + Forms.ZONE, "--01-01"),
    DAY("gDay", "---" + Forms.DAY + Forms.ZONE, "---01"),
    MONTH("gMonth", "--" + Forms.MONTH + Forms.ZONE, "--01"),
    HEX_BINARY("hexBinary", "([0-9a-fA-F]{2})*", "AA", ""),
    BASE64_BINARY("base64Binary", Forms.BASE64, "AA==", ""),
    ANY_URI("anyURI", "([^%]|%[0-9a-fA-F]{2})*", "a", "", "urn:a/b"),
    QNAME("QName", "(" + Forms.NAME + ":)?" + Forms.NAME, "a"),
    NOTATION("NOTATION", "(" + Forms.NAME + ":)?" + Forms.NAME, "a");

    final String schemaName;
    final List<String> typicalValues;
    private final Facet form;

    Primitive(String schemaName, String form, String... typicalValues) {
        this.schemaName = schemaName;
        this.form = new Facet(Facet.Kind.PATTERN, List.of(form));
        this.typicalValues = List.of(typicalValues);
    }

    /** The lexical form, or empty if every text has it. */
    Optional<TextPattern> form() {
        return this == STRING || this == UNKNOWN ? Optional.empty() : Optional.of(form.pattern());
    }

    public boolean isNumber() {
        return this == DECIMAL || this == FLOAT || this == DOUBLE;
    }

    boolean isCalendar() {
        return compareTo(DATE_TIME) >= 0 && compareTo(MONTH) <= 0;
    }

    boolean isOrderedValue(String text) {
        return (isNumber() || isCalendar() || this == DURATION) && accepts(text);
    }

    boolean accepts(String text) {
        if (!form().map(form -> form.matches(text)).orElse(true)) {
            return false;
        }
        try {
            return !isCalendar() || calendar(text).isValid();
        } catch (IllegalArgumentException noSuchDay) {
            return false;
        }
    }

    /** The sign of the difference of two values; NaN if they differ but have no order, or if one is no value. */
    double compare(String left, String right) {
        if (!accepts(left) || !accepts(right)) {
            return Double.NaN;
        }
        if (left.equals(right)) {
            return 0;
        }
        return switch (this) {
            case DECIMAL -> new BigDecimal(left).compareTo(new BigDecimal(right));
            case FLOAT -> (double) (float) floating(left) - (float) floating(right);
            case DOUBLE -> floating(left) - floating(right);
            case DURATION -> order(duration(left).compare(duration(right)));
            case BOOLEAN -> isTrue(left) == isTrue(right) ? 0 : Double.NaN;
            case HEX_BINARY -> left.equalsIgnoreCase(right) ? 0 : Double.NaN;
            case QNAME, NOTATION -> localName(left).equals(localName(right)) ? 0 : Double.NaN;
            default -> isCalendar() ? order(calendar(left).compare(calendar(right))) : Double.NaN;
        };
    }

    /** What the length facets measure. */
    int length(String text) {
        return switch (this) {
            case HEX_BINARY -> text.length() / 2;
            case BASE64_BINARY -> Base64.getMimeDecoder().decode(text).length;
            default -> text.codePointCount(0, text.length());
        };
    }

    String valueOfLength(int length) {
        return switch (this) {
            case HEX_BINARY -> "AA".repeat(length);
            case BASE64_BINARY -> Base64.getEncoder().encodeToString(new byte[length]);
            default -> "a".repeat(length);
        };
    }

    static XMLGregorianCalendar calendar(String text) {
        return DatatypeFactory.newDefaultInstance().newXMLGregorianCalendar(text);
    }

    static javax.xml.datatype.Duration duration(String text) {
        return DatatypeFactory.newDefaultInstance().newDuration(text);
    }

    private static double order(int relation) {
        return relation == DatatypeConstants.INDETERMINATE ? Double.NaN : relation;
    }

    private static double floating(String text) {
        return Double.parseDouble(text.replace("INF", "Infinity"));
    }

    private static boolean isTrue(String text) {
        return text.equals("true") || text.equals("1");
    }

    private static String localName(String qualified) {
        return qualified.substring(qualified.indexOf(':') + 1);
    }

    /** Years and the fields of durations have at most nine digits, as in Xerces. */
    static final class Forms {
        static final String NAME = "[\\i-[:]][\\c-[:]]*";
        static final String NUMBER = "[+\\-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)";
        static final String FLOATING = NUMBER + "([Ee][+\\-]?[0-9]+)?|-?INF|NaN";
        static final String YEAR = "-?([1-9][0-9]{3,8}|0[0-9]{3})";
        static final String MONTH = "(0[1-9]|1[0-2])";
        static final String DAY = "(0[1-9]|[12][0-9]|3[01])";
        static final String DATE = YEAR + "-" + MONTH + "-" + DAY;
        static final String TIME = "(([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\\.[0-9]+)?|24:00:00)";
        static final String ZONE = "(Z|[+\\-]((0[0-9]|1[0-3]):[0-5][0-9]|14:00))?";
        static final String SECONDS = "[0-9]{1,9}(\\.[0-9]+)?S";
        static final String CLOCK =
                "T([0-9]{1,9}H([0-9]{1,9}M)?(" + SECONDS + ")?|[0-9]{1,9}M(" + SECONDS + ")?|" + SECONDS + ")";
        static final String DURATION =
                "-?P(([0-9]{1,9}Y([0-9]{1,9}M)?([0-9]{1,9}D)?|[0-9]{1,9}M([0-9]{1,9}D)?|[0-9]{1,9}D)(" + CLOCK + ")?|"
                        + CLOCK + ")";
        static final String DIGIT64 = "([A-Za-z0-9+/] ?)";
        static final String BASE64 =
                "(" + DIGIT64 + "{4})*(" + DIGIT64 + "{2}[AEIMQUYcgkosw048] ?=|" + DIGIT64 + "[AQgw] ?= ?=)?";

        private Forms() {}
    }
}
