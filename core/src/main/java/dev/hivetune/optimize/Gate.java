package dev.hivetune.optimize;

import dev.hivetune.rewrite.Finding;

/** The check that every rewrite must pass before it is printed. */
interface Gate extends AutoCloseable {
    sealed interface Decision {}

    record Passed(String evidence) implements Decision {}

    record Stopped(String reason) implements Decision {}

    Decision check(Finding.Rewrite rewrite);

    @Override
    default void close() {}
}
