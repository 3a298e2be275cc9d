package org.choreogate.translator.control;

import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.connector.RequestReplyPort;
import org.choreogate.translator.data.Payload;
import org.choreogate.translator.plan.Channel;

/** The connector of one call of one invoke. */
record Lane(RequestReplyPort<Payload, Answer> port, Channel channel) {
    record Answer(Payload payload, Optional<QName> fault) {
        @Override
        public String toString() {
            return fault.map(QName::getLocalPart).orElse(payload.toString());
        }
    }
}
