package org.choreogate.conformance.contract;

import org.choreogate.conformance.model.Contract;

/** A contract that cannot be used. The message starts with its file and line. */
public final class ContractException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    ContractException(Contract.Expression expression, String reason) {
        super(expression.position() + ": " + reason);
    }
}
