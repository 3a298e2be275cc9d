package org.choreogate.bpel.schema.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.datatype.XMLGregorianCalendar;
import org.choreogate.bpel.schema.value.Facet.Kind;

/** The values at and just beside the bounds, digit limits and enumerated values of ordered types. */
final class Edges {
    private static final int MOST_DIGITS = 400;
    private static final List<String> PERIODS = List.of("P1D", "PT1S", "P1M", "P1Y", "PT0.001S");

    private Edges() {}

    static Stream<String> of(Primitive primitive, List<Facet> facets) {
        List<String> marks = facets.stream()
                .filter(facet -> facet.kind.isBound() || facet.kind == Kind.ENUMERATION)
                .flatMap(facet -> facet.values.stream().map(String::strip))
                .toList();
        if (primitive.isNumber()) {
            return numbers(marks, facets)
                    .map(number -> number.stripTrailingZeros().toPlainString());
        }
        Stream<String> values = marks.stream().filter(primitive::accepts);
        if (primitive.isCalendar()) {
            return values.flatMap(Edges::moments);
        }
        return primitive == Primitive.DURATION ? values.flatMap(Edges::durations) : values;
    }

    private static Stream<BigDecimal> numbers(List<String> marks, List<Facet> facets) {
        Set<BigDecimal> points = new LinkedHashSet<>(List.of(BigDecimal.ZERO));
        marks.stream().flatMap(Edges::number).forEach(points::add);
        Set<Integer> scales = new TreeSet<>(List.of(0, 1));
        points.forEach(point -> scales.add(Math.max(0, point.scale()) + 1));
        for (Facet facet : facets) {
            if ((facet.kind == Kind.TOTAL_DIGITS || facet.kind == Kind.FRACTION_DIGITS)
                    && facet.count() < MOST_DIGITS) {
                int digits = (int) facet.count();
                scales.addAll(List.of(digits, digits + 1));
                points.add(BigDecimal.ONE.movePointRight(digits));
                points.add(BigDecimal.ONE.movePointRight(digits).negate());
            }
        }
        return scales.stream().flatMap(scale -> {
            BigDecimal step = BigDecimal.ONE.movePointLeft(scale);
            return points.stream()
                    .map(point -> point.setScale(scale, RoundingMode.FLOOR))
                    .flatMap(point -> Stream.of(point, point.add(step), point.subtract(step)));
        });
    }

    private static Stream<BigDecimal> number(String text) {
        try {
            return Stream.of(new BigDecimal(text)).filter(number -> Math.abs(number.scale()) < MOST_DIGITS);
        } catch (NumberFormatException notFinite) {
            return Stream.empty();
        }
    }

    private static Stream<String> moments(String mark) {
        return Stream.concat(
                Stream.of(mark),
                PERIODS.stream()
                        .flatMap(period -> Stream.of(period, "-" + period))
                        .map(period -> {
                            XMLGregorianCalendar moment = Primitive.calendar(mark);
                            moment.add(Primitive.duration(period));
                            return moment.toXMLFormat();
                        }));
    }

    private static Stream<String> durations(String mark) {
        // A fraction of a month is no duration.
        boolean hasMonths = mark.matches("[^T]*[YM].*");
        return Stream.of("1", "2", "0", "-1", "-2", "1.001", "0.999")
                .filter(factor -> !hasMonths || !factor.contains("."))
                .map(factor -> Primitive.duration(mark)
                        .multiply(new BigDecimal(factor))
                        .toString());
    }
}
