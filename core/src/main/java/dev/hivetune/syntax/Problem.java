package dev.hivetune.syntax;

/** Something wrong with a script, and where. */
public record Problem(Span span, String message) {}
