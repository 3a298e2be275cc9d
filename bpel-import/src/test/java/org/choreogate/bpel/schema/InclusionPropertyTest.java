package org.choreogate.bpel.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import javax.xml.namespace.QName;
import org.assertj.core.api.SoftAssertions;
import org.choreogate.bpel.schema.compare.Difference;
import org.junit.jupiter.api.Test;

/** Xerces judges the comparison. */
class InclusionPropertyTest {
    private static final int CASES = Integer.getInteger("schema.cases", 250);

    @Test
    void simpleTypesAcceptWhatTheValidatorAccepts() {
        for (String definition : SimpleTypes.DEFINITIONS) {
            Type type = SimpleTypes.schema(definition)
                    .schemas
                    .element(new QName("urn:t", "m"))
                    .type();
            assertThat(SimpleTypes.TEXTS.stream().filter(((Type.Value) type.content()).type()::accepts))
                    .as(definition)
                    .containsExactlyElementsOf(SimpleTypes.validTexts(definition));
        }
    }

    @Test
    void everyPairOfSimpleTypesHasARealWitnessOrNone() {
        SoftAssertions softly = new SoftAssertions();
        for (String sent : SimpleTypes.DEFINITIONS) {
            for (String expected : SimpleTypes.DEFINITIONS) {
                TestSchema sender = SimpleTypes.schema(sent);
                TestSchema receiver = SimpleTypes.schema(expected);
                Optional<String> example = sender.sentTo(receiver).map(Difference::example);
                boolean right = example.map(xml -> sender.validates(xml) && !receiver.validates(xml))
                        .orElseGet(() -> SimpleTypes.validTexts(expected).containsAll(SimpleTypes.validTexts(sent)));
                if (!right) {
                    softly.fail("%s to %s gives %s", sent, expected, example);
                }
            }
        }
        softly.assertAll();
    }

    @Test
    void anExampleIsValidForTheSenderAloneAndWithoutOneAllInstancesPass() {
        int differences = 0;
        int instances = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Random random = new Random(seed);
            RandomSchema original = new RandomSchema(seed, "");
            List<String> decisions = List.copyOf(original.decisions);
            RandomSchema changed = new RandomSchema(seed, decisions.get(random.nextInt(decisions.size())));
            if (!original.schema.compiles() || !changed.schema.compiles()) {
                continue;
            }
            for (RandomSchema sender : List.of(original, changed)) {
                TestSchema receiver = (sender == original ? changed : original).schema;
                Optional<Difference> difference = sender.schema.sentTo(receiver);
                String context = "seed %d: %s%n%s%n%s".formatted(seed, difference, sender.schema.text, receiver.text);
                if (difference.isPresent()) {
                    differences++;
                    assertThat(sender.schema.validates(difference.get().example()))
                            .as(context)
                            .isTrue();
                    assertThat(receiver.validates(difference.get().example()))
                            .as(context)
                            .isFalse();
                    continue;
                }
                for (int round = 0; round < 10; round++) {
                    String xml = sender.instance(random);
                    if (sender.schema.validates(xml)) {
                        instances++;
                        assertThat(receiver.validates(xml))
                                .as("%s%n%s", context, xml)
                                .isTrue();
                    }
                }
            }
        }
        assertThat(differences).isGreaterThan(CASES / 2);
        assertThat(instances).isGreaterThan(CASES * 2);
    }
}
