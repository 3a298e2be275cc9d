package org.choreogate.bpel.schema.compare;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;

/**
 * An element of an example message. Samples share their children, so they are never compared.
 *
 * @param type the {@code xsi:type}
 * @param times how often it stands in a row
 */
record Sample(
        QName name,
        Optional<QName> type,
        Map<QName, String> attributes,
        String text,
        List<Sample> children,
        int times) {
    static Sample named(QName name) {
        return new Sample(name, Optional.empty(), Map.of(), "", List.of(), 1);
    }

    Sample withAttribute(QName attribute, String value) {
        Map<QName, String> changed = new LinkedHashMap<>(attributes);
        changed.put(attribute, value);
        return new Sample(name, type, changed, text, children, times);
    }

    Sample withText(String changed) {
        return new Sample(name, type, attributes, changed, children, times);
    }

    Sample withChildren(List<Sample> changed) {
        return new Sample(name, type, attributes, text, changed, times);
    }

    Sample repeated(int count) {
        return new Sample(name, type, attributes, text, children, count);
    }
}
