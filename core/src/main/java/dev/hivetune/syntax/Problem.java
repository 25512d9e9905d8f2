package dev.hivetune.syntax;

import dev.hivetune.api.PublicApi;

/** Something wrong with a script, and where. */
@PublicApi
public record Problem(Span span, String message) {}
