package dev.hivetune.syntax;

/** Puts new text in place of a span. */
public record Edit(Span span, String replacement) {}
