package org.choreogate.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.xml.ws.BindingProvider;
import jakarta.xml.ws.WebServiceException;
import java.lang.reflect.Proxy;
import java.net.URI;
import org.apache.cxf.Bus;
import org.apache.cxf.feature.AbstractFeature;
import org.apache.cxf.frontend.ClientProxy;
import org.apache.cxf.interceptor.InterceptorProvider;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;
import org.apache.cxf.transport.http.HTTPConduit;
import org.choreogate.conformance.Counter;
import org.choreogate.conformance.Monitor;
import org.choreogate.conformance.Options;
import org.choreogate.cxf.MonitorFeature;
import org.choreogate.integration.live.Ledger.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorFeatureTest extends LiveFixture {
    private final Cxf cxf = closing(new Cxf());

    @ParameterizedTest
    @EnumSource
    void onAnEndpoint(Style style) throws Exception {
        MonitorFeature feature = feature(Options.DEFAULT);
        assertMonitored(feature.monitor(), cxf.client(cxf.serve(style, feature), style));
    }

    @ParameterizedTest
    @EnumSource
    void onAClient(Style style) throws Exception {
        MonitorFeature feature = feature(Options.DEFAULT);
        assertMonitored(feature.monitor(), cxf.client(cxf.serve(style), style, feature));
    }

    @ParameterizedTest
    @EnumSource(names = {"SOAP_11", "GZIPPED_MTOM_12"})
    void onABusThatHasBothEndsEachMessageCountsOnce(Style style) throws Exception {
        MonitorFeature feature = feature(Options.DEFAULT);
        feature.initialize(cxf.bus);
        assertMonitored(feature.monitor(), cxf.client(cxf.serve(style, feature), style));
    }

    @Test
    void twoFeaturesOnOneBusEachSeeEverything() throws Exception {
        MonitorFeature first = feature(Options.DEFAULT);
        MonitorFeature second = feature(Options.DEFAULT);
        converse(cxf.client(cxf.serve(Style.SOAP_11, first, second), Style.SOAP_11, second, first), "a");
        assertThat(first.monitor().count(Counter.MESSAGES)).isEqualTo(MESSAGES);
        assertThat(second.monitor().count(Counter.MESSAGES)).isEqualTo(MESSAGES);
    }

    @ParameterizedTest
    @EnumSource(names = {"SOAP_11", "GZIPPED_MTOM_12"})
    void anEndpointEnforces(Style style) throws Exception {
        MonitorFeature feature = feature(Options.DEFAULT.withEnforce(true));
        assertEnforced(cxf.client(cxf.serve(style, feature), style), cxf.books);
    }

    @ParameterizedTest
    @EnumSource(names = {"SOAP_11", "GZIPPED_MTOM_12"})
    void aClientEnforces(Style style) throws Exception {
        MonitorFeature feature = feature(Options.DEFAULT.withEnforce(true));
        assertEnforced(cxf.client(cxf.serve(style), style, feature), cxf.books);
    }

    /** A decoupled reply that overtakes its request's HTTP 202 races with it in CXF's client, so the service waits. */
    private static final class Unhurried extends AbstractFeature {
        @Override
        protected void initializeProvider(InterceptorProvider provider, Bus bus) {
            provider.getInInterceptors().add(new AbstractPhaseInterceptor<Message>(Phase.PRE_INVOKE) {
                @Override
                public void handleMessage(Message message) {
                    try {
                        Thread.sleep(250);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                }
            });
        }
    }

    @Test
    void aReplyThatComesByAnotherConnectionBelongsToItsRequest() throws Exception {
        MonitorFeature feature = feature(Options.DEFAULT);
        Ledger ledger = cxf.client(cxf.serve(Style.ADDRESSING, new Unhurried()), Style.ADDRESSING, feature);
        ((HTTPConduit) ClientProxy.getClient(ledger).getConduit())
                .getClient()
                .setDecoupledEndpoint("http://127.0.0.1:" + Cxf.freePort() + "/replies");
        String permission = "org.apache.cxf.ws.addressing.decoupled.enabled";
        System.setProperty(permission, "true");
        closing(() -> System.clearProperty(permission));
        assertMonitored(feature.monitor(), ledger);
    }

    @Test
    void bodiesBeyondTheBoundPassWhole() throws Exception {
        Options small = Options.DEFAULT.withMaxBodyBytes(8000);
        MonitorFeature atService = feature(small);
        MonitorFeature atClient = feature(small);

        converse(cxf.client(cxf.serve(Style.SOAP_11, atService), Style.SOAP_11, atClient), "a");

        assertThat(findings).isEmpty();
        assertThat(atService.monitor().count(Counter.MESSAGES_OVERSIZED)).isEqualTo(2);
        assertThat(atClient.monitor().count(Counter.MESSAGES_OVERSIZED)).isEqualTo(2);
    }

    @Test
    void aCallThatWasLostMayBeRepeated() throws Exception {
        URI origin = cxf.serve(Style.SOAP_11);
        Ledger ledger = cxf.client(origin, Style.SOAP_11, feature(Options.DEFAULT));
        ledger.open(Entry.of("a", 1));
        ledger.note(Entry.of("a", 1));
        var context = ((BindingProvider) ledger).getRequestContext();

        context.put(BindingProvider.ENDPOINT_ADDRESS_PROPERTY, origin + "/moved");
        assertThatThrownBy(() -> ledger.settle(Entry.of("a", 1))).isInstanceOf(WebServiceException.class);
        context.put(BindingProvider.ENDPOINT_ADDRESS_PROPERTY, origin + Cxf.PATH);
        ledger.settle(Entry.of("a", 1));

        assertThat(findings).isEmpty();
    }

    @Test
    void aMonitorThatFailsFailsNoMessage() throws Exception {
        Monitor sound = monitor(plainFile, Options.DEFAULT.withEnforce(true));
        MonitorFeature feature = closing(new MonitorFeature((Monitor) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Monitor.class}, (self, method, arguments) -> {
                    if (method.getName().equals("request")) {
                        throw new IllegalStateException("planted");
                    }
                    return method.invoke(sound, arguments);
                })));

        converse(cxf.client(cxf.serve(Style.SOAP_11, feature), Style.SOAP_11, feature), "a");

        assertThat(cxf.books.settlements).hasValue(1);
    }

    @Test
    void countsAndFindingsAreMeters() throws Exception {
        MonitorFeature feature = closing(new MonitorFeature(plainFile));
        MeterRegistry registry = new SimpleMeterRegistry();
        feature.metrics().bindTo(registry);
        Ledger ledger = cxf.client(cxf.serve(Style.SOAP_11, feature), Style.SOAP_11);

        converse(ledger, "a");
        assertThat(registry.get("choreogate.messages").functionCounter().count())
                .isEqualTo(MESSAGES);
        ledger.settle(Entry.of("a", 1));

        assertThat(registry.get("choreogate.findings")
                        .tag("rule", "unexpected-message")
                        .functionCounter()
                        .count())
                .isEqualTo(1);
    }

    private MonitorFeature feature(Options options) throws Exception {
        return closing(new MonitorFeature(monitor(contractsFile, options)));
    }
}
