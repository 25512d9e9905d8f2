package dev.hivetune.syntax.parse.build;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Where one statement is not the same to Hive and to Spark. The tree has Hive's meaning of what both take. */
public final class DialectNotes {
    private final List<Problem> sparkOnly = new ArrayList<>();
    private final List<Problem> differsOnSpark = new ArrayList<>();

    DialectNotes() {}

    /** The first form that Hive refuses, with what it wants instead. */
    public Optional<Problem> firstSparkOnly() {
        return first(sparkOnly);
    }

    /** The first place where the tree does not say what Spark makes of the text. */
    public Optional<Problem> firstDifferenceOnSpark() {
        return first(differsOnSpark);
    }

    /** Before a statement is read, or read again. */
    public void clear() {
        sparkOnly.clear();
        differsOnSpark.clear();
    }

    void sparkOnly(Span span, String form, String instead) {
        sparkOnly.add(new Problem(span, form + " is Spark SQL; " + instead));
    }

    void differsOnSpark(Span span, String reason) {
        differsOnSpark.add(new Problem(span, "this statement is not read, since " + reason));
    }

    private static Optional<Problem> first(List<Problem> problems) {
        return problems.stream()
                .min(Comparator.comparingInt(problem -> problem.span().start()));
    }
}
