package org.choreogate.bpel.schema;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.xml.namespace.QName;
import org.choreogate.bpel.files.Lazy;

/** A global or local element. Its type is read on first use, which is how types can be recursive. */
public final class ElementDeclaration implements Term {
    private final QName name;
    private final Supplier<Type> type;
    private final Traits traits;

    /**
     * @param hasDefault whether empty content stands for a default or fixed value
     * @param blocked the ways in which no other element or type may stand in for this one
     */
    public record Traits(
            boolean nillable, boolean isAbstract, boolean hasDefault, Optional<String> fixed, Set<String> blocked) {
        static final Traits PLAIN = new Traits(false, false, false, Optional.empty(), Set.of());
    }

    ElementDeclaration(QName name, Supplier<Type> type, Traits traits) {
        this.name = name;
        this.type = new Lazy<>(type);
        this.traits = traits;
    }

    /** An element that no schema declares, such as a message part that has a type. */
    public static ElementDeclaration of(QName name, Type type) {
        return new ElementDeclaration(name, () -> type, Traits.PLAIN);
    }

    public QName name() {
        return name;
    }

    public Type type() {
        return type.get();
    }

    public Traits traits() {
        return traits;
    }

    @Override
    public boolean matches(QName other) {
        return name.equals(other);
    }
}
