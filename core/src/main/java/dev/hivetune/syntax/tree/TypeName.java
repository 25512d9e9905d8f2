package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;

/**
 * A type, with {@code text} in the spelling of Hive's metastore: {@code map<string,decimal(10,2)>}. In
 * {@code declared}, a struct's fields keep the letter case that they were written in.
 */
public record TypeName(Span span, String text, String declared) {}
