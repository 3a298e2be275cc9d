package org.choreogate.routes.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.choreogate.routes.admission.Refusal;

/** Takes a request's body to disk, up to a limit, so that no upload fills the memory. */
public final class Body {
    /** The whole body, or a file of a form. */
    public record Part(String field, String fileName, Path file) {}

    private static final int MAXIMUM_PARTS = 1_000;

    private final HttpServerRequest request;
    private final long limit;
    private final Promise<List<Part>> read = Promise.promise();
    private final List<Part> parts = new ArrayList<>();
    private long size;

    private Body(HttpServerRequest request, long limit) {
        this.request = request;
        this.limit = limit;
    }

    /** The request must be paused. */
    static Future<List<Part>> read(RoutingContext context, boolean isForm, long limit, Path folder) {
        HttpServerRequest request = context.request();
        String length = request.getHeader("Content-Length");
        if (length != null && Long.parseLong(length) > limit) {
            throw Refusal.tooLarge(limit);
        }
        Body body = new Body(request, limit);
        context.addEndHandler(ended -> body.read.tryFail(Refusal.unusable("the upload broke off")));
        request.exceptionHandler(
                failure -> body.read.tryFail(Refusal.unusable("the body cannot be read: " + failure.getMessage())));
        if (isForm) {
            body.readForm(folder);
            return body.read.future();
        }
        Path file = folder.resolve("body");
        return context.vertx()
                .fileSystem()
                .open(file.toString(), new OpenOptions())
                .compose(sink -> body.readInto(sink, file).eventually(() -> sink.close()));
    }

    private Future<List<Part>> readInto(AsyncFile sink, Path file) {
        sink.exceptionHandler(read::tryFail);
        begin(chunk -> {
            sink.write(chunk).onFailure(read::tryFail);
            if (sink.writeQueueFull()) {
                request.pause();
                sink.drainHandler(drained -> request.resume());
            }
        });
        request.endHandler(end -> read.tryComplete(List.of(new Part("", "", file))));
        return read.future();
    }

    private void readForm(Path folder) {
        try {
            request.setExpectMultipart(true);
        } catch (IllegalStateException e) {
            throw Refusal.unusable("the body must be a form, as multipart/form-data");
        }
        List<Future<Void>> written = new ArrayList<>();
        request.uploadHandler(upload -> {
            if (parts.size() >= MAXIMUM_PARTS) {
                read.tryFail(new Refusal(413, "the form is past the limit of " + MAXIMUM_PARTS + " files"));
            } else if (!read.future().isComplete()) {
                Path file = folder.resolve("part" + parts.size());
                parts.add(new Part(upload.name(), upload.filename(), file));
                written.add(upload.streamToFileSystem(file.toString()));
                read.future().onFailure(failure -> upload.cancelStreamToFileSystem());
            }
        });
        begin(chunk -> {});
        request.endHandler(end ->
                Future.all(written).onSuccess(all -> read.tryComplete(parts)).onFailure(read::tryFail));
    }

    private void begin(Consumer<Buffer> sink) {
        request.handler(chunk -> {
            size += chunk.length();
            if (size > limit) {
                read.tryFail(Refusal.tooLarge(limit));
            } else if (!read.future().isComplete()) {
                sink.accept(chunk);
            }
        });
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            request.response().writeContinue();
        }
        request.resume();
    }
}
