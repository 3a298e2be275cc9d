package org.choreogate.integration.builder;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.choreogate.integration.builder.Act.Basic;
import org.choreogate.integration.builder.Act.Catch;
import org.choreogate.integration.builder.Act.Linked;
import org.choreogate.integration.builder.Act.On;
import org.choreogate.integration.builder.Act.Payload;
import org.choreogate.integration.builder.Act.Receive;
import org.choreogate.integration.builder.Act.Scope;

/** Writes terms as WS-BPEL 2.0 activities, each starting a line, and gathers the variables that they need. */
final class ActivityWriter {
    private static final String DURATION = "<for>'PT1M'</for>";

    private final String process;
    private final boolean startsJoin;
    private final Set<String> variables = new LinkedHashSet<>();
    private int serial;

    /** An activity's element, before its links are put in. */
    private record Element(String tag, String attributes, String content) {
        @Override
        public String toString() {
            return "<" + tag + attributes + (content.isEmpty() ? "/>\n" : ">\n" + content + "</" + tag + ">\n");
        }
    }

    ActivityWriter(String process, boolean startsJoin) {
        this.process = process;
        this.startsJoin = startsJoin;
    }

    String variables() {
        return String.join("", variables);
    }

    String write(Act act) {
        return element(act).toString();
    }

    /** A scope's handlers and body. */
    String content(Scope scope) {
        String events = each(scope.events(), this::event)
                + scope.alarm().map(alarm -> alarm(Acts.scope(alarm))).orElse("");
        return wrap("faultHandlers", each(scope.catches(), this::handler))
                + wrap(
                        "compensationHandler",
                        scope.compensation().map(this::write).orElse(""))
                + wrap(
                        "terminationHandler",
                        scope.termination().map(this::write).orElse(""))
                + wrap("eventHandlers", events)
                + write(scope.body());
    }

    private Element element(Act act) {
        if (act instanceof Basic basic) {
            return new Element(lower(basic), "", basic == Basic.WAIT ? DURATION : "");
        } else if (act instanceof Act.Invoke invoke) {
            return invoke(invoke.partner(), invoke.operation(), invoke.awaitsReply() ? "note" : "");
        } else if (act instanceof Receive receive) {
            return new Element("receive", taking(receive) + creating(receive), correlation(receive));
        } else if (act instanceof Act.Reply reply) {
            String content = reply.fault()
                    .map(fault -> faultName(reply.partner() + ":" + fault) + variable("variable", Payload.PROBLEM))
                    .orElse(" variable='note'");
            return new Element("reply", address(reply.partner(), reply.operation()) + content, "");
        } else if (act instanceof Act.Assign assign) {
            String copy = "<copy><from>%s()</from><to variable='%s'/></copy>";
            return new Element("assign", "", copy.formatted(assign.value(), flag(assign.flag())));
        } else if (act instanceof Act.Throw thrown) {
            return new Element("throw", faultName(thrown.fault()) + variable("faultVariable", thrown.payload()), "");
        } else if (act instanceof Act.Compensate compensate) {
            return compensate
                    .target()
                    .map(target -> new Element("compensateScope", " target='" + target + "'", ""))
                    .orElse(new Element("compensate", "", ""));
        }
        return structure(act);
    }

    private Element structure(Act act) {
        if (act instanceof Act.Sequence sequence) {
            return new Element("sequence", "", each(sequence.steps(), this::write));
        } else if (act instanceof Act.Flow flow) {
            String links = wrap("links", each(flow.links(), link -> "<link name='" + link + "'/>\n"));
            return new Element("flow", "", links + each(flow.branches(), this::write));
        } else if (act instanceof Act.If choice) {
            String asking = ask(choice.condition());
            Element test = new Element(
                    "if",
                    "",
                    test(choice.condition()) + write(choice.then()) + wrap("else", write(choice.otherwise())));
            return asking.isEmpty() ? test : new Element("sequence", "", asking + test);
        } else if (act instanceof Act.While loop) {
            return new Element("while", "", test(loop.condition()) + write(loop.body()));
        } else if (act instanceof Act.RepeatUntil loop) {
            String body = wrap("sequence", write(loop.body()) + ask(loop.condition()));
            return new Element("repeatUntil", "", body + test(loop.condition()));
        } else if (act instanceof Act.ForEach loop) {
            return new Element(
                    "forEach",
                    " counterName='round" + ++serial + "' parallel='" + (loop.parallel() ? "yes" : "no") + "'",
                    "<startCounterValue>1</startCounterValue><finalCounterValue>" + loop.rounds()
                            + "</finalCounterValue>\n" + write(loop.body()));
        } else if (act instanceof Act.Pick pick) {
            String content = each(pick.messages(), this::branch)
                    + pick.alarm().map(this::alarm).orElse("");
            return new Element("pick", creating(pick.messages().get(0).message()), content);
        } else if (act instanceof Scope scope) {
            return new Element(
                    "scope", scope.name().map(name -> " name='" + name + "'").orElse(""), content(scope));
        }
        return linked((Linked) act);
    }

    private Element linked(Linked linked) {
        Element inner = element(linked.body() instanceof Linked ? Acts.sequence(linked.body()) : linked.body());
        String join = linked.needsAll() && !linked.targets().isEmpty()
                ? "<joinCondition>$" + String.join(" and $", linked.targets()) + "</joinCondition>"
                : "";
        String targets = each(linked.targets(), link -> "<target linkName='" + link + "'/>");
        String sources = each(linked.sources(), source -> new Element(
                        "source",
                        " linkName='" + source.link() + "'",
                        source.condition() == Condition.Fixed.TRUE
                                ? ""
                                : "<transitionCondition>" + xpath(source.condition()) + "</transitionCondition>")
                .toString());
        return new Element(
                inner.tag(),
                inner.attributes() + " suppressJoinFailure='" + (linked.strict() ? "no" : "yes") + "'",
                wrap("targets", join + targets) + wrap("sources", sources) + inner.content());
    }

    private String handler(Catch handler) {
        String attributes = handler.fault().map(this::faultName).orElse("")
                + (handler.payload() == Payload.NONE
                        ? ""
                        : " faultVariable='caught' faultMessageType='m:" + lower(handler.payload()) + "'");
        return new Element(attributes.isEmpty() ? "catchAll" : "catch", attributes, write(handler.body())).toString();
    }

    private String branch(On on) {
        return new Element("onMessage", taking(on.message()), correlation(on.message()) + write(on.body())).toString();
    }

    private String event(On on) {
        String content = correlation(on.message()) + write(Acts.scope(on.body()));
        return new Element("onEvent", taking(on.message()) + " messageType='m:note'", content).toString();
    }

    private String alarm(Act body) {
        return wrap("onAlarm", DURATION + write(body));
    }

    private String correlation(Receive receive) {
        String initiate = !receive.starts() ? "no" : startsJoin ? "join" : "yes";
        return "<correlations><correlation set='conversation' initiate='" + initiate + "'/></correlations>\n";
    }

    /** The call that an advised condition needs. The next test that is written reads its answer. */
    private String ask(Condition condition) {
        if (condition != Condition.Free.ADVICE) {
            return "";
        }
        String answer = "advice" + ++serial;
        variables.add("<variable name='" + answer + "' messageType='m:note'/>\n");
        return invoke(Contracts.ADVISER, Contracts.ADVISE, answer).toString();
    }

    private String test(Condition condition) {
        return "<condition>" + xpath(condition) + "</condition>\n";
    }

    private String xpath(Condition condition) {
        if (condition instanceof Condition.Flag flag) {
            return flag.expected() ? "$" + flag(flag.name()) : "not($" + flag(flag.name()) + ")";
        } else if (condition instanceof Condition.Fixed fixed) {
            return lower(fixed) + "()";
        }
        return condition == Condition.Free.ADVICE ? "$advice" + serial + ".text = 'yes'" : "ext:toss" + ++serial + "()";
    }

    private String flag(String name) {
        variables.add("<variable name='" + name + "' type='xs:boolean'><from>false()</from></variable>\n");
        return name;
    }

    private String variable(String attribute, Payload payload) {
        if (payload == Payload.PROBLEM) {
            variables.add("<variable name='problem' messageType='m:problem'/>\n");
        }
        return payload == Payload.NONE ? "" : " " + attribute + "='" + lower(payload) + "'";
    }

    private String faultName(String fault) {
        String[] parts = fault.split(":", 2);
        if (parts.length == 1 || parts[0].equals("bpel")) {
            return " faultName='" + (parts.length == 1 ? "own:" : "") + fault + "'";
        }
        return " xmlns:w='urn:built:" + Contracts.pair(process, parts[0]) + "' faultName='w:" + parts[1] + "'";
    }

    private static Element invoke(String partner, String operation, String answer) {
        String output = answer.isEmpty() ? "" : " outputVariable='" + answer + "'";
        return new Element("invoke", address(partner, operation) + " inputVariable='note'" + output, "");
    }

    private static String taking(Receive receive) {
        return address(receive.partner(), receive.operation()) + " variable='note'";
    }

    private static String creating(Receive receive) {
        return receive.starts() ? " createInstance='yes'" : "";
    }

    private static String address(String partner, String operation) {
        return " partnerLink='" + partner + "' operation='" + operation + "'";
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String wrap(String tag, String content) {
        return content.isEmpty() ? "" : new Element(tag, "", content).toString();
    }

    private static <T> String each(List<T> items, Function<T, String> writer) {
        return items.stream().map(writer).collect(joining());
    }
}
