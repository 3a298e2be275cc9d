package org.choreogate.integration.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.integration.builder.Acts.receive;
import static org.choreogate.integration.builder.Acts.reply;
import static org.choreogate.integration.builder.Acts.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.choreogate.conformance.Options;
import org.choreogate.conformance.Rule;
import org.choreogate.conformance.model.MonitorModel;
import org.choreogate.integration.builder.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each update leaves a model behind for the conversations that began under it. */
class OlderModelsTest {
    @Test
    void onlyOpenConversationsKeepAnyNumberOfThem(@TempDir Path folder) throws IOException {
        Composition bank = new Composition()
                .process(
                        "bank",
                        start("shop", "open"),
                        reply("shop", "open"),
                        receive("shop", "pay"),
                        reply("shop", "pay"));
        Traffic traffic = new Traffic(bank.writeTo(folder), Options.DEFAULT).play("stays", "shop>bank:open");
        MonitorModel first = traffic.monitor.models().get(0);
        for (int update = 1; update <= 500; update++) {
            List<MonitorModel.SchemaText> schemas = new ArrayList<>(first.schemas());
            schemas.add(new MonitorModel.SchemaText("urn:" + update, ""));
            traffic.monitor.update(new MonitorModel(
                    first.services(), first.routes(), first.processes(), List.of(), schemas, List.of()));
            traffic.play("key" + update, "shop>bank:open shop>bank:pay");
        }

        assertThat(traffic.monitor.models()).hasSizeBetween(100, 210).endsWith(first);
        assertThat(traffic.monitor.openConversations()).isOne();
        assertThat(traffic.play("key1", "shop>bank:pay").rules())
                .as("of a forgotten conversation")
                .isEmpty();
        assertThat(traffic.play("key499", "shop>bank:pay").rules()).containsExactly(Rule.UNEXPECTED_MESSAGE);
    }
}
