package org.choreogate.translator.control;

import java.util.List;
import org.choreogate.bpel.model.Variable;
import org.choreogate.connector.Cell;
import org.choreogate.translator.data.Lexical;
import org.choreogate.translator.data.Storage;
import org.choreogate.translator.plan.Port;

/**
 * What the names in an activity stand for, in one copy of its scopes.
 *
 * @param owners the scope that declares each partner link, message exchange and correlation set
 */
record Names(Lexical<Storage> variables, Lexical<Cell<Links.Status>> links, Lexical<Exchanges> owners) {
    static final Names NONE = new Names(new Lexical<>(), new Lexical<>(), new Lexical<>());

    static String partnerLink(String name) {
        return "partnerLink " + name;
    }

    static String correlationSet(String name) {
        return "correlationSet " + name;
    }

    static String exchange(String name) {
        return "messageExchange " + name;
    }

    static String defaultExchange(Port port) {
        return "default " + port;
    }

    Names withVariables(List<Variable> declared, Strand owner) {
        return new Names(owner.instance.data.declare(declared, owner.machine, variables), links, owners);
    }
}
