package org.choreogate.routes.http;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * One method on one path.
 *
 * @param path as OpenAPI writes it, with parameters in braces
 * @param handler runs on a thread that may block briefly
 */
public record Endpoint(
        String method, String path, Access access, Takes takes, Function<Call, CompletionStage<Reply>> handler) {
    /** The kind of the request's body. */
    public enum Takes {
        NOTHING,
        JSON,
        FORM,
        ARCHIVE,
        FORM_WITH_ARCHIVES
    }

    public static Endpoint get(String path, Access access, Function<Call, Reply> handler) {
        return of("GET", path, access, Takes.NOTHING, handler);
    }

    public static Endpoint of(String method, String path, Access access, Takes takes, Function<Call, Reply> handler) {
        return new Endpoint(method, path, access, takes, handler.andThen(CompletableFuture::completedStage));
    }

    /** The API is for programs. It takes no login, so no other site can make a browser call it. */
    boolean isPage() {
        return isPage(path);
    }

    static boolean isPage(String path) {
        return !path.startsWith("/api/") && !path.equals("/metrics") && !path.equals("/health");
    }
}
