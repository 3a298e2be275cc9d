package org.choreogate.maven;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.choreogate.bpel.UnusableInputException;
import org.choreogate.gate.api.Choreogate;
import org.choreogate.gate.report.OutputFiles;
import org.choreogate.gate.report.ReportFormat;
import org.choreogate.gate.report.TextReport;
import org.choreogate.gate.result.FailOn;
import org.choreogate.gate.result.Result;
import org.choreogate.gate.result.Verdict;
import org.jspecify.annotations.Nullable;

/** Checks a BPEL deployment, and fails the build if it is blocked, unusable or not wholly checked. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class CheckMojo extends AbstractMojo {
    /** The folders, archives and process files of the deployment. */
    @Parameter(property = "choreogate.paths", defaultValue = "${project.basedir}/src/main")
    File[] paths;

    /** The old version, whose partners the deployment must not break. */
    @Parameter(property = "choreogate.against")
    File[] against = {};

    /** The file of the findings that do not count. */
    @Parameter(property = "choreogate.baseline")
    @Nullable
    File baseline;

    /** Whether to write all findings to the baseline, and accept them. */
    @Parameter(property = "choreogate.writeBaseline")
    boolean writeBaseline;

    /** The mildest finding that fails the build: error, warning, note or never. */
    @Parameter(property = "choreogate.failOn", defaultValue = "error")
    String failOn;

    /** Whether any invoke and any assign may fail. */
    @Parameter(property = "choreogate.failures")
    boolean failures;

    /** The seconds after which the check is inconclusive. */
    @Parameter(property = "choreogate.timeLimit", defaultValue = "600")
    long timeLimit;

    /** The result files to write: any formats of the command's {@code --format}, such as sarif. */
    @Parameter(property = "choreogate.formats")
    String[] formats = {};

    /** Whether to write the reports for the owner and the partners. */
    @Parameter(property = "choreogate.reports")
    boolean reports;

    /** The folder for result files and reports. */
    @Parameter(defaultValue = "${project.build.directory}/choreogate")
    File outputDirectory;

    /** Whether to do nothing. */
    @Parameter(property = "choreogate.skip")
    boolean skip;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("The check is skipped.");
            return;
        }
        try {
            FailOn threshold = FailOn.named(failOn);
            List<ReportFormat> wanted =
                    Stream.of(formats).map(ReportFormat::named).toList();
            Result result = check();
            for (ReportFormat format : wanted) {
                OutputFiles.write(
                        outputDirectory.toPath().resolve("result." + format.extension()),
                        format.render(List.of(result), threshold, false));
            }
            conclude(result, threshold.outcome(result).exitStatus() != 0);
        } catch (IllegalArgumentException | UnusableInputException e) {
            throw new MojoExecutionException(e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("The check was interrupted", e);
        }
    }

    private Result check() throws InterruptedException, MojoExecutionException {
        Choreogate gate = Choreogate.of(toPaths(paths))
                .against(toPaths(against))
                .failures(failures)
                .timeLimit(Duration.ofSeconds(timeLimit));
        if (baseline != null) {
            gate = writeBaseline ? gate.writeBaseline(baseline.toPath()) : gate.baseline(baseline.toPath());
        } else if (writeBaseline) {
            throw new MojoExecutionException("writeBaseline needs a baseline file");
        }
        return reports ? gate.report(outputDirectory.toPath().resolve("reports")) : gate.check();
    }

    private void conclude(Result result, boolean fails) throws MojoFailureException {
        Consumer<String> log =
                fails ? getLog()::error : result.verdict() == Verdict.PASS ? getLog()::info : getLog()::warn;
        TextReport.of(result, getLog().isDebugEnabled()).lines().forEach(log);
        if (fails) {
            throw new MojoFailureException(
                    result.error().orElse("The verdict is " + result.verdict().label() + "; the reasons are above."));
        }
    }

    private static Path[] toPaths(File[] files) {
        return Stream.of(files).map(File::toPath).toArray(Path[]::new);
    }
}
