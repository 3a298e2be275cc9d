package org.choreogate.gate.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.choreogate.gate.behaviour.Sketch.loop;
import static org.choreogate.gate.behaviour.Sketch.receive;
import static org.choreogate.gate.behaviour.Sketch.send;

import java.nio.file.Path;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.translator.map.Resource;
import org.choreogate.translator.plan.Bounds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelsTest {
    @TempDir
    Path folder;

    private static Models.Sized sized(Sketch sketch, Limits limits) throws UnusableInputException {
        return Models.of(sketch.read(), false, limits).sized();
    }

    private Sketch flood() {
        return new Sketch(folder)
                .pair(loop("t:more()", send("depot", "item")), loop("t:more()", receive("shop", "item")));
    }

    @Test
    void aModelThatCannotOverflowIsNotSearched() throws UnusableInputException {
        Sketch pair = new Sketch(folder).pair(send("depot", "ship"), receive("shop", "ship"));
        Models.Sized sized = sized(pair, Limits.none().withStates(0));

        assertThat(sized.unfinished()).isEmpty();
        assertThat(sized.models()).extracting(Models.Model::name).containsExactly("shop");
        assertThat(sized.models().get(0).bounds()).isEqualTo(Bounds.SMALLEST);
    }

    @Test
    void aQueueThatGrowsWithoutEndGetsTheSizeThatTheCheckGivesIt() throws UnusableInputException {
        Models.Model model = sized(flood(), Limits.none()).models().get(0);

        assertThat(model.overflowing()).extracting(Resource::name).containsExactly("item");
        assertThat(flood().only("bounded-check").message())
                .startsWith("more than " + model.bounds().of(model.overflowing().get(0)) + " messages");
    }

    @Test
    void aLimitThatStopsTheSizingIsReported() throws UnusableInputException {
        assertThat(sized(flood(), Limits.none().withStates(1)).unfinished())
                .singleElement()
                .asString()
                .contains("--max-states");
    }
}
