package org.choreogate.translator.control;

import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.choreogate.bpel.model.Message;
import org.choreogate.translator.map.Detail;

/** One activity's end of an exchange. It notes the steps there as {@link Detail.Handled}, if details are wanted. */
record Handling(Context context, String link, Message message, boolean isOpen, String line) {
    static Handling of(Context context, Message message, boolean isOpen, String line) {
        return new Handling(context, message.partnerLink(), message, isOpen, line);
    }

    void note(String label, Detail.Act act) {
        note(label, act, Optional.empty(), message.content());
    }

    /** @param content the variables that a message other than a fault is made from or stored in */
    void note(String label, Detail.Act act, Optional<QName> fault, List<Message.Binding> content) {
        if (context.build().map.isDetailed()) {
            List<Detail.Field> fields =
                    fault.isPresent() ? List.of() : context.instance().data.fields(content, context.variables());
            context.build()
                    .map
                    .add(
                            label,
                            new Detail.Handled(
                                    act, context.instance().process, link, message, fault, isOpen, line, fields));
        }
    }
}
