package dev.hivetune.rules.join.keyless;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.join.ReadColumns;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;

/**
 * A pair of rows is in the result if some operand of the OR is true for it. It comes from the join of the first such
 * operand and from no other, so duplicates stay as they were.
 *
 * <pre>
 * FROM t JOIN v ON a OR b    →    FROM (SELECT … FROM t JOIN v ON a
 *                                       UNION ALL
 *                                       SELECT … FROM t JOIN v ON b AND NOT coalesce(a, false)) matches
 * </pre>
 */
final class JoinPerKey implements Strategy<CartesianJoin> {
    @Override
    public String name() {
        return "join-per-key";
    }

    @Override
    public Offer offer(CartesianJoin site) {
        Expression.Operation alternatives = site.alternatives().orElseThrow();
        ReadColumns reads = ReadColumns.of(site.block(), site.statement().bindings(), alternatives);
        return Candidate.of(
                alternatives.operands().size() + " joins with a key each replace the comparison of every pair of rows",
                new JoinChange.SplitOr(site.block(), alternatives, reads.selected(), reads.values(), keptRows(site)));
    }

    /** Present for a LEFT JOIN whose operands are plain keys, each of which finds one of the right side's distinct values. */
    static Optional<JoinChange.KeptRows> keptRows(CartesianJoin site) {
        Relation.Join join = site.join();
        Expression.Operation alternatives = site.alternatives().orElseThrow();
        List<Expression> on = Conditions.ofOn(join);
        List<Expression> filters =
                on.stream().filter(conjunct -> conjunct != alternatives).toList();
        List<JoinGraph.Equality> keys = alternatives.operands().stream()
                .filter(operand -> Conditions.is(operand, Operator.EQUAL))
                .flatMap(operand -> site.graph().asKey(operand, join).stream())
                .filter(key -> site.statement().bindings().column(key.right()).isPresent())
                .toList();
        boolean fits = join.syntax().kind() == FromItem.Join.Kind.LEFT
                && FromClause.alias(join.right()).isPresent()
                && join.subqueries().isEmpty()
                && filters.size() < on.size()
                && filters.stream().allMatch(filter -> site.graph().readsOnly(join.right(), filter))
                && keys.size() == alternatives.operands().size()
                && keys.subList(0, keys.size() - 1).stream().allMatch(key -> comparesExactly(key, site.statement()));
        return fits ? Optional.of(new JoinChange.KeptRows(join, keys, filters)) : Optional.empty();
    }

    private static boolean comparesExactly(JoinGraph.Equality key, ScriptStatement statement) {
        return statement
                .properties()
                .uniqueKeys()
                .types()
                .areAlike(statement.bindings().column(key.right()).orElseThrow(), key.left());
    }
}
