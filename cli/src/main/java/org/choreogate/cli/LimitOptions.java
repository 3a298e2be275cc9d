package org.choreogate.cli;

import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.choreogate.checker.analysis.Limits;
import org.choreogate.gate.Batch;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** When a command gives up on an input. */
final class LimitOptions {
    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            converter = Time.class,
            description = "Give up on an input after this long, as in 90, 90s, 10m or 1h. The default is 10m.")
    Duration timeLimit = Duration.ofMinutes(10);

    @Option(
            names = "--max-states",
            paramLabel = "N",
            converter = Count.class,
            description = "Give up on a search at this many states. The default is as many as the memory holds.")
    long maxStates = Long.MAX_VALUE;

    Batch batch(LongConsumer progress) {
        return new Batch(Limits.none().withStates(maxStates).withProgress(progress), timeLimit);
    }

    static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (!text.matches("[1-9]\\d{0,17}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number of at least 1");
            }
            return Long.valueOf(text);
        }
    }

    static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Matcher time = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h|)").matcher(text);
            if (!time.matches() || Double.parseDouble(time.group(1)) == 0) {
                throw new TypeConversionException("'" + text + "' is not a time above zero, such as 90s, 10m or 1h");
            }
            long unit =
                    switch (time.group(2)) {
                        case "ms" -> 1;
                        case "m" -> 60_000;
                        case "h" -> 3_600_000;
                        default -> 1_000;
                    };
            return Duration.ofMillis((long) Math.ceil(Double.parseDouble(time.group(1)) * unit));
        }
    }
}
