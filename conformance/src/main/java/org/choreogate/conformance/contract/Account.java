package org.choreogate.conformance.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.sf.saxon.s9api.ItemTypeFactory;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/** One contract's state in one conversation. It is immutable. */
final class Account {
    /** By the state's number. One that is not known is null. */
    final @Nullable XdmValue[] values;
    /** Whether an invariant has been reported, and has not held since. */
    final boolean broken;

    Account(@Nullable XdmValue[] values, boolean broken) {
        this.values = values;
        this.broken = broken;
    }

    List<@Nullable List<String>> save() {
        List<@Nullable List<String>> saved = new ArrayList<>();
        for (XdmValue value : values) {
            saved.add(
                    value == null
                            ? null
                            : value.stream()
                                    .flatMap(item -> Stream.of(
                                            ((XdmAtomicValue) item)
                                                    .getTypeName()
                                                    .getEQName(),
                                            item.getStringValue()))
                                    .toList());
        }
        return saved;
    }

    static Account restore(List<@Nullable List<String>> saved, boolean broken) {
        @Nullable XdmValue[] values = new XdmValue[saved.size()];
        for (int state = 0; state < values.length; state++) {
            List<String> items = saved.get(state);
            values[state] = items == null ? null : value(items);
        }
        return new Account(values, broken);
    }

    /** A value that its text alone does not give back, as a QName's does not, is no longer known. */
    private static @Nullable XdmValue value(List<String> saved) {
        ItemTypeFactory types = new ItemTypeFactory(Clause.SAXON);
        List<XdmItem> items = new ArrayList<>();
        try {
            for (int i = 0; i < saved.size(); i += 2) {
                items.add(new XdmAtomicValue(saved.get(i + 1), types.getAtomicType(QName.fromEQName(saved.get(i)))));
            }
        } catch (SaxonApiException e) {
            return null;
        }
        return new XdmValue(items);
    }
}
