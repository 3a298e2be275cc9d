package org.choreogate.routes.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.xml.namespace.QName;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import org.choreogate.conformance.contract.Budget;
import org.choreogate.conformance.contract.Sandbox;
import org.choreogate.conformance.model.Signature;
import org.choreogate.connector.adaptation.Advice;
import org.choreogate.connector.adaptation.Endpoint;
import org.choreogate.gate.adaptation.Aspect;
import org.choreogate.gate.adaptation.Weaving;
import org.choreogate.gate.monitor.Directory;
import org.choreogate.routes.proxy.Answer;
import org.choreogate.routes.proxy.Body;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What each kind of advice does to a call. The model's side of each is in the gate's {@code Passage}. */
final class Advisor {
    private static final Logger LOG = LoggerFactory.getLogger(Adapter.class);

    private final Directory directory;
    private final Targets targets;
    private final Lanes lanes = new Lanes();
    private final Adapter.Setting setting;
    private final Set<List<String>> logged = ConcurrentHashMap.newKeySet();

    Advisor(Weaving weaving, Adapter.Setting setting) {
        directory = weaving.directory();
        targets = new Targets(weaving, setting.upstreams());
        this.setting = setting;
    }

    /** Works out whether an adaptation applies to a call. */
    Future<?> select(Aspect aspect, Journey journey) {
        journey.isSelected = false;
        Recollection.Cued cued = journey.cued.getOrDefault(aspect.name(), Recollection.Cued.YES);
        if (cued == Recollection.Cued.UNPLACED) {
            complain(aspect, "unplaced", "is left out where a request's conversation is not known from its start");
        }
        if (cued != Recollection.Cued.YES) {
            return Future.succeededFuture();
        }
        return compute(
                        aspect,
                        journey,
                        () -> (aspect.adaptation().isAfter() ? journey.hasSucceeded() : journey.isUnanswered())
                                && (aspect.condition().isEmpty()
                                        || holds(aspect.condition().get(), journey.variables())))
                .map(applies -> {
                    journey.isSelected = applies;
                    if (applies) {
                        count(aspect, "applied");
                    }
                    return applies;
                })
                .recover(failure ->
                        fail(aspect, journey, failure, aspect.adaptation().onlyNotifies()));
    }

    private static boolean holds(Sandbox.Condition condition, Map<String, XdmValue> variables) {
        return Budget.within(() -> condition.test(variables))
                .orElseThrow(() -> new Inapplicable("its condition cannot be evaluated"));
    }

    private <T> Future<T> compute(Aspect aspect, Journey journey, Callable<T> work) {
        return lanes.compute(aspect, journey.context, work);
    }

    /** Fails only as the provider would: if the service in its place does not answer. */
    Future<?> apply(Advice advice, Aspect aspect, Journey journey) {
        if (advice instanceof Advice.Reroute) {
            Endpoint target = advice.target(
                            journey.point.operation().signature().operation())
                    .orElseThrow();
            return journey.forward(targets.instead(journey.call(), targets.get(target)));
        }
        if (advice instanceof Advice.Drop) {
            return drop(journey);
        }
        Future<?> done;
        if (advice instanceof Advice.Notify notify) {
            done = send(notify.to(), notify.stylesheet(), aspect, journey);
        } else if (advice instanceof Advice.Call call) {
            done = send(call.to(), call.stylesheet(), aspect, journey)
                    .compose(reply -> compute(aspect, journey, () -> take(reply, call, aspect, journey)))
                    .map(Advisor::make);
        } else if (advice instanceof Advice.Transform transform) {
            done = compute(aspect, journey, () -> transform(transform, aspect, journey))
                    .map(Advisor::make);
        } else {
            done = compute(aspect, journey, () -> refuse((Advice.Refuse) advice, aspect, journey))
                    .map(Advisor::make);
        }
        return done.recover(failure -> fail(aspect, journey, failure, advice instanceof Advice.Notify));
    }

    /** A change is worked out away from the event loop, and made on it. */
    private static Runnable make(Runnable change) {
        change.run();
        return change;
    }

    /** To the caller of a dropped request, the provider is silent. */
    private Future<?> drop(Journey journey) {
        if (!journey.hasReply()) {
            journey.end(new Answer(202, "Accepted", HttpHeaders.headers(), Body.of(new byte[0])));
            return Future.succeededFuture();
        }
        Promise<Void> silence = Promise.promise();
        journey.context.owner().setTimer(setting.timeout().toMillis() + 1, timer -> silence.fail("dropped"));
        return silence.future();
    }

    private Future<Answer> send(Endpoint to, Optional<String> stylesheet, Aspect aspect, Journey journey) {
        Directory.Listing target = targets.get(to);
        return compute(
                        aspect,
                        journey,
                        () -> targets.to(
                                target,
                                stylesheet.isPresent()
                                        ? style(aspect, stylesheet.get(), journey.message(), journey)
                                        : rename(
                                                journey.request(),
                                                target.signature().requests())))
                .compose(journey::send)
                .map(answer -> {
                    if (answer.status() / 100 != 2) {
                        throw new Inapplicable(to + " answers with the status " + answer.status());
                    }
                    return answer;
                });
    }

    private Runnable take(Answer answer, Advice.Call call, Aspect aspect, Journey journey) {
        Soap reply = new Soap(answer.body(), answer.headers(), setting.maxBodyBytes());
        if (reply.isFault()) {
            throw new Inapplicable(call.to() + " answers with a fault");
        }
        if (!call.answers()) {
            return () -> {};
        }
        Supplier<XdmNode> element = () -> call.answerStylesheet().isPresent()
                ? style(aspect, call.answerStylesheet().get(), reply, journey)
                : rename(reply, journey.point.operation().signature().responses());
        if (!journey.isUnanswered()) {
            return replace(element, aspect, journey);
        }
        Soap.Bytes bytes =
                Soap.around(element.get(), Soap.isAnnounced12(journey.call().headers()));
        MultiMap headers = HttpHeaders.headers().set(HttpHeaders.CONTENT_TYPE, bytes.type());
        return () -> {
            journey.count.run();
            journey.answer(new Answer(200, "OK", headers, Body.of(bytes.content())));
        };
    }

    private Runnable transform(Advice.Transform transform, Aspect aspect, Journey journey) {
        return replace(() -> style(aspect, transform.stylesheet(), journey.message(), journey), aspect, journey);
    }

    /** The model lets a changed message have any content, but not be another message. */
    private Runnable replace(Supplier<XdmNode> making, Aspect aspect, Journey journey) {
        if (journey.message().isSigned()) {
            complain(aspect, "signed", "leaves a signed message as it is");
            return () -> {};
        }
        XdmNode element = making.get();
        Soap.Bytes bytes = journey.message().with(element);
        if (Soap.isFault(element) || (journey.isUnanswered() && isOtherOperation(element, journey))) {
            throw new Inapplicable("it makes the message a fault, or one of another operation");
        }
        return () -> journey.replace(bytes);
    }

    private boolean isOtherOperation(XdmNode element, Journey journey) {
        Directory.Listing own = journey.point.operation();
        List<String> operations = journey.service.operationsOf(
                journey.call().withBody(Soap.around(element, own.soap12()).content()));
        return !operations.isEmpty() && !operations.contains(own.signature().operation());
    }

    private Runnable refuse(Advice.Refuse refuse, Aspect aspect, Journey journey) {
        Optional<String> detail = refuse.stylesheet()
                .map(location -> Stylesheets.text(style(aspect, location, journey.message(), journey), UTF_8))
                .or(() -> journey.point.operation().signature().faults().stream()
                        .filter(fault -> refuse.fault().equals(Optional.of(fault.name())))
                        .map(fault ->
                                Soap.emptyElement(QName.valueOf(fault.element().replace("{*}", ""))))
                        .findFirst());
        boolean soap12 = Soap.isAnnounced12(journey.call().headers());
        Answer plain = Answer.fault(500, soap12, Answer.Blame.CALLER, refuse.reason());
        String tag = soap12 ? "s:Detail>" : "detail>";
        Answer fault = detail.map(text -> plain.withBody(new String(plain.body().bytes(), UTF_8)
                        .replace("</s:Fault>", "<" + tag + text + "</" + tag + "</s:Fault>")
                        .getBytes(UTF_8)))
                .orElse(plain);
        return () -> journey.end(fault);
    }

    private XdmNode style(Aspect aspect, String location, Soap input, Journey journey) {
        return Stylesheets.apply(
                aspect.stylesheet(location), input.element(), journey.variables(), setting.maxBodyBytes());
    }

    private XdmNode rename(Soap message, List<Signature.Form> forms) {
        QName name = QName.valueOf(forms.get(0).element());
        return Stylesheets.rename(
                message.element(), name, directory.namespaceInside(name).orElse(name.getNamespaceURI()));
    }

    /** A lost notification harms nobody's call. Any other advice that is left out could, so the call gets a fault. */
    private <T> Future<T> fail(Aspect aspect, Journey journey, Throwable failure, boolean isHarmless) {
        complain(
                aspect,
                "failed",
                "cannot be applied: "
                        + (failure instanceof Budget.Exceeded
                                ? "its condition or stylesheet " + failure.getMessage()
                                : failure instanceof Inapplicable
                                        ? failure.getMessage()
                                        : failure.getClass().getSimpleName()));
        if (!isHarmless) {
            journey.end(Answer.fault(
                    500,
                    Soap.isAnnounced12(journey.call().headers()),
                    Answer.Blame.SERVICE,
                    "The adaptation " + aspect.name() + " cannot be applied."));
        }
        return Future.succeededFuture();
    }

    /** Each complaint is logged once, and counted every time. */
    private void complain(Aspect aspect, String outcome, String text) {
        count(aspect, outcome);
        if (logged.add(List.of(aspect.name(), text))) {
            LOG.warn("The adaptation {} {}", aspect.name(), text);
        }
    }

    private void count(Aspect aspect, String outcome) {
        setting.meters()
                .counter("choreogate.adaptations", setting.tags().and("adaptation", aspect.name(), "outcome", outcome))
                .increment();
    }
}
