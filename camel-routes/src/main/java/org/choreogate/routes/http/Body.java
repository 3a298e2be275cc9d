package org.choreogate.routes.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.streams.ReadStream;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.choreogate.gate.report.PlainText;
import org.choreogate.routes.admission.Refusal;

/** Takes a request's body to disk, up to a limit, so that no upload fills the memory. It keeps no file open. */
public final class Body {
    /** The whole body, or a file of a form. */
    public record Part(String field, String fileName, Path file) {}

    /** @param silence after which the sender is given up */
    record Bounds(long bytes, Duration silence) {}

    private static final int MAXIMUM_PARTS = 1_000;

    private final HttpServerRequest request;
    private final WorkerExecutor workers;
    private final Bounds bounds;
    private final Promise<List<Part>> read = Promise.promise();
    private final List<Part> parts = new ArrayList<>();
    private long size;
    private long sizeAtLastLook = -1;

    Body(HttpServerRequest request, WorkerExecutor workers, Bounds bounds) {
        this.request = request;
        this.workers = workers;
        this.bounds = bounds;
    }

    /** The request must be paused. The result comes once every byte is written. */
    Future<List<Part>> read(RoutingContext context, boolean isForm, Path folder) {
        String length = request.getHeader("Content-Length");
        if (length != null && Long.parseLong(length) > bounds.bytes) {
            throw Refusal.tooLarge(bounds.bytes);
        }
        Refusal brokeOff = Refusal.unusable("the upload broke off");
        if (context.response().closed()) {
            throw brokeOff;
        }
        context.addEndHandler(ended -> read.tryFail(brokeOff));
        request.exceptionHandler(
                failure -> read.tryFail(Refusal.unusable("the body cannot be read: " + failure.getMessage())));
        if (isForm) {
            readForm(folder);
        } else {
            Path file = folder.resolve("body");
            save(request, file, this::admits).onSuccess(saved -> read.tryComplete(List.of(new Part("", "", file))));
        }
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            request.response().writeContinue();
        }
        long watch = context.vertx().setPeriodic(0, bounds.silence.toMillis(), tick -> requireProgress());
        return read.future().onComplete(outcome -> context.vertx().cancelTimer(watch));
    }

    private void readForm(Path folder) {
        try {
            request.setExpectMultipart(true);
        } catch (IllegalStateException e) {
            throw Refusal.unusable("the body must be a form, as multipart/form-data");
        }
        List<Future<Void>> saved = new ArrayList<>();
        request.uploadHandler(upload -> {
            if (parts.size() >= MAXIMUM_PARTS) {
                read.tryFail(new Refusal(413, "the form is past the limit of " + MAXIMUM_PARTS + " files"));
            } else if (!read.future().isComplete()) {
                Path file = folder.resolve("part" + parts.size());
                parts.add(new Part(upload.name(), upload.filename(), file));
                saved.add(save(upload, file, chunk -> !read.future().isComplete()));
            }
        });
        request.handler(this::admits);
        request.endHandler(end -> Future.all(saved).onSuccess(all -> read.tryComplete(parts)));
        request.resume();
    }

    /** The source rests during each write, so it ends only after the last one has succeeded or failed. */
    private Future<Void> save(ReadStream<Buffer> source, Path file, Predicate<Buffer> isWanted) {
        BiConsumer<Buffer, StandardOpenOption> write = (chunk, how) -> {
            source.pause();
            workers.executeBlocking(() -> Files.write(file, chunk.getBytes(), how), false)
                    .onFailure(read::tryFail)
                    .onComplete(written -> source.resume());
        };
        write.accept(Buffer.buffer(), StandardOpenOption.CREATE_NEW);
        source.handler(chunk -> {
            if (isWanted.test(chunk)) {
                write.accept(chunk, StandardOpenOption.APPEND);
            }
        });
        return Future.future(saved -> source.endHandler(saved::tryComplete));
    }

    private boolean admits(Buffer chunk) {
        size += chunk.length();
        if (size > bounds.bytes) {
            read.tryFail(Refusal.tooLarge(bounds.bytes));
        }
        return !read.future().isComplete();
    }

    private void requireProgress() {
        if (size == sizeAtLastLook) {
            read.tryFail(new Refusal(408, "the body stopped coming after " + PlainText.count(size, "byte")));
        }
        sizeAtLastLook = size;
    }
}
