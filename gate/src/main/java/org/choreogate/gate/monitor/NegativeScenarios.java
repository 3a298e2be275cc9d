package org.choreogate.gate.monitor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.bpel.model.Deployment;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.checker.lts.Lts;
import org.choreogate.conformance.model.Prohibition;
import org.choreogate.conformance.model.Route;
import org.choreogate.gate.scenario.Agreement;
import org.choreogate.translator.chart.Chart;
import org.choreogate.translator.chart.Message;
import org.choreogate.translator.chart.deployed.Binding;
import org.choreogate.translator.chart.synthesis.Automata;
import org.choreogate.translator.plan.Channel;

/** The negative scenarios beside a deployment, over the routes that the monitor sees. */
final class NegativeScenarios {
    final List<Prohibition> prohibitions = new ArrayList<>();
    final List<String> remarks = new ArrayList<>();

    /** @throws UnusableInputException if a chart is wrong */
    NegativeScenarios(Deployment deployment, List<Route> routes, Limits limits) throws UnusableInputException {
        if (deployment.chartFiles().isEmpty()) {
            return;
        }
        Agreement agreement = Agreement.read(deployment, limits);
        Map<Chart.Negative, Lts> constraints = agreement.constraints();
        for (Chart.Negative negative : agreement.binding().charts().all(Chart.Negative.class)) {
            Lts constraint = constraints.get(negative);
            Optional<String> obstacle = constraint == null
                    ? Optional.of("the charts have an error, which check shows")
                    : add(constraint, agreement.binding(), routes);
            obstacle.ifPresent(why -> remarks.add(negative.position() + ": the negative scenario " + negative.name()
                    + " is not monitored, since " + why));
        }
    }

    /** Gives the reason why it cannot be added, if there is one. */
    private Optional<String> add(Lts constraint, Binding binding, List<Route> routes) {
        List<Prohibition.Symbol> symbols = new ArrayList<>();
        List<Integer> actions = new ArrayList<>();
        List<Message> messages = binding.alphabet().read(constraint.alphabet());
        for (int action = 0; action < messages.size(); action++) {
            Message message = messages.get(action);
            List<Integer> own = IntStream.range(0, routes.size())
                    .filter(route -> binding.lineOf(message)
                            .filter(line -> carries(routes.get(route), line.channel()))
                            .isPresent())
                    .boxed()
                    .toList();
            if (own.isEmpty()
                    || own.stream().anyMatch(route -> routes.get(route).unobserved())) {
                return Optional.of("the monitor does not see " + message + ", or cannot tell it from others");
            }
            own.forEach(route -> symbols.add(new Prohibition.Symbol(route, message.isReply())));
            actions.addAll(Collections.nCopies(own.size(), action));
        }
        List<List<Integer>> targets = IntStream.range(0, constraint.states())
                .mapToObj(state -> actions.stream()
                        .map(action -> Automata.next(constraint, state, action))
                        .toList())
                .toList();
        prohibitions.add(new Prohibition(constraint.name(), symbols, targets));
        return Optional.empty();
    }

    private static boolean carries(Route route, Channel channel) {
        return route.signature().operation().equals(channel.operation())
                && route.caller().equals(channel.caller().name())
                && route.provider().equals(channel.provider().name());
    }
}
