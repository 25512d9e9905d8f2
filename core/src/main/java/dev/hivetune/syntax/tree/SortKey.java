package dev.hivetune.syntax.tree;

import java.util.Optional;

/** One key of an ordering. Where {@code nullsFirst} is empty, Hive's version decides. */
public record SortKey(Expression expression, boolean descending, Optional<Boolean> nullsFirst) {}
