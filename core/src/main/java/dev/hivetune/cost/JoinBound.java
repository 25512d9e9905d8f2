package dev.hivetune.cost;

import dev.hivetune.plan.Relation;
import java.util.stream.Stream;

/**
 * Bounds a join of which only guesses are known. They serve to compare two forms of one statement, where they cancel out.
 * Between jobs they would not: a chain of joins multiplies them to more rows than a job that runs each night can have.
 */
final class JoinBound {
    /** For each row of the larger side. */
    private static final double MOST_PARTNERS = 30;

    /** So many equalities most likely spell out a table's whole key. */
    private static final int WHOLE_KEY = 3;

    private JoinBound() {}

    static Cardinality.JoinEstimate on(
            Cardinality.JoinEstimate estimate, Relation.Join join, Cardinality rows, Scenario scenario) {
        JoinConditions.Tie tie = rows.reading().joins().of(join);
        boolean isGuessed = scenario.hasGuessedSize()
                || Stream.concat(rows.spreadsOf(tie.left()).stream(), rows.spreadsOf(tie.right()).stream())
                        .anyMatch(key -> key.has(ValueSpread.Source.GUESSED));
        if (!isGuessed) {
            return estimate;
        }
        double larger =
                Math.max(rows.of(join.left()).rows(), rows.of(join.right()).rows());
        return new Cardinality.JoinEstimate(
                estimate.output().withRows(Math.min(estimate.output().rows(), larger)),
                Math.min(estimate.pairs(), larger * (tie.left().size() >= WHOLE_KEY ? 1 : MOST_PARTNERS)),
                estimate.shuffled(),
                estimate.largestGroup(),
                estimate.largestShare());
    }
}
