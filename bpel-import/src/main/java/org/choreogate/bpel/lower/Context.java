package org.choreogate.bpel.lower;

import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.choreogate.bpel.model.DataType;
import org.choreogate.bpel.model.PartnerLink;
import org.choreogate.bpel.model.Variable;
import org.choreogate.bpel.xml.XmlElement;
import org.jspecify.annotations.Nullable;

/**
 * What is in force at one place of a process.
 *
 * @param variables those declared here, by the names under which they are written
 */
record Context(
        @Nullable Context outer,
        Map<String, Variable> variables,
        Map<String, PartnerLink> partnerLinks,
        boolean suppressJoinFailure,
        boolean exitsOnStandardFault) {
    static final Context TOP = new Context(null, Map.of(), Map.of(), false, false);

    /** Inside an element that may override the inherited attributes. */
    Context within(XmlElement element) {
        boolean suppress = Names.flag(element, "suppressJoinFailure", suppressJoinFailure);
        boolean exits = Names.flag(element, "exitOnStandardFault", exitsOnStandardFault);
        return suppress == suppressJoinFailure && exits == exitsOnStandardFault
                ? this
                : new Context(outer, variables, partnerLinks, suppress, exits);
    }

    Context declaring(Map<String, Variable> moreVariables, Map<String, PartnerLink> moreLinks) {
        return new Context(this, moreVariables, moreLinks, suppressJoinFailure, exitsOnStandardFault);
    }

    Context declaring(Variable variable) {
        return declaring(Map.of(variable.name(), variable), Map.of());
    }

    /** The process's own declarations, without those of the scopes on the way here. */
    Context global() {
        Context level = this;
        while (level.outer != null && level.outer.outer != null) {
            level = level.outer;
        }
        return new Context(level.outer, level.variables, level.partnerLinks, suppressJoinFailure, exitsOnStandardFault);
    }

    Optional<Variable> variable(String name) {
        return find(name, Context::variables);
    }

    Optional<PartnerLink> partnerLink(String name) {
        return find(name, Context::partnerLinks);
    }

    /** The name that a variable has in the model. It differs from the written one inside a sub-process. */
    String modelName(String written) {
        return variable(written).map(Variable::name).orElse(written);
    }

    Optional<DataType> typeOf(String written) {
        return variable(written).flatMap(Variable::type);
    }

    /** The written names of all variables in scope. */
    SortedSet<String> visibleVariables() {
        SortedSet<String> names = new TreeSet<>();
        for (Context level = this; level != null; level = level.outer) {
            names.addAll(level.variables.keySet());
        }
        return names;
    }

    private <T> Optional<T> find(String name, Function<Context, Map<String, T>> table) {
        for (Context level = this; level != null; level = level.outer) {
            T found = table.apply(level).get(name);
            if (found != null) {
                return Optional.of(found);
            }
        }
        return Optional.empty();
    }
}
