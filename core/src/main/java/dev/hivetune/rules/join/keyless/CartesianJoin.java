package dev.hivetune.rules.join.keyless;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A join without a key, in which every row of one side meets every row of the other. */
record CartesianJoin(ScriptStatement statement, JoinGraph graph, Relation.Join join) {
    /** A side with no more rows than this is a list of settings or labels, and its copies are meant. */
    private static final double FEW_ROWS = 100;

    /** A quick look, which rules out every join whose ON starts with an equality between two qualified names. */
    static boolean mayOccurIn(ScriptStatement statement) {
        return statement.runsQuery() && statement.hasBlock(CartesianJoin::mayOccurIn);
    }

    private static boolean mayOccurIn(Relation.Block block) {
        return Blocks.hasJoin(block)
                && !FromClause.joins(block).stream()
                        .allMatch(join -> Conditions.ofOn(join).stream().anyMatch(CartesianJoin::equatesTwoTables));
    }

    private static boolean equatesTwoTables(Expression condition) {
        return Conditions.operands(condition, Operator.EQUAL)
                .filter(both -> both.get(0) instanceof Expression.Field one
                        && both.get(1) instanceof Expression.Field other
                        && !ResultColumns.ownName(one.base())
                                .map(Name::key)
                                .equals(ResultColumns.ownName(other.base()).map(Name::key)))
                .isPresent();
    }

    /** Each once, though the branches of a multi-insert share theirs. */
    static List<CartesianJoin> in(ScriptStatement statement) {
        Map<Span, CartesianJoin> found = new LinkedHashMap<>();
        for (Relation.Block block : statement.blocks()) {
            if (mayOccurIn(block)) {
                JoinGraph graph = new JoinGraph(statement.bound(), block);
                graph.keylessJoins().stream()
                        .map(join -> new CartesianJoin(statement, graph, join))
                        .filter(CartesianJoin::multiplies)
                        .forEach(site -> found.putIfAbsent(site.join.syntax().span(), site));
            }
        }
        return List.copyOf(found.values());
    }

    private boolean multiplies() {
        return !isTiny(join.left())
                && !isTiny(join.right())
                && statement.estimator().usage().evaluations(join) > 0;
    }

    private boolean isTiny(Relation side) {
        if (statement.properties().uniqueKeys().of(side).contains(Set.<Column>of())
                || statement
                        .estimator()
                        .volume(side)
                        .filter(known -> known.rows() <= FEW_ROWS)
                        .isPresent()) {
            return true;
        }
        if (side instanceof Relation.Scan scan) {
            return scan.table().keys().unique().contains(List.<String>of());
        }
        return side instanceof Relation.Nested nested
                && (nested.query().arrangement().limit().isPresent()
                        || nested.descendants().stream().noneMatch(Relation.Scan.class::isInstance));
    }

    Relation.Block block() {
        return graph.block();
    }

    /** The OR of which each operand has a key of its own. */
    Optional<Expression.Operation> alternatives() {
        return graph.conditionsOf(join).stream()
                .flatMap(condition -> condition instanceof Expression.Operation or && or.operator() == Operator.OR
                        ? Stream.of(or)
                        : Stream.empty())
                .filter(or -> or.operands().stream()
                        .allMatch(operand -> Conditions.conjuncts(operand).stream()
                                .anyMatch(conjunct -> graph.mayBeKey(conjunct, join))))
                .findFirst();
    }

    /** Those in which a value of one side must lie between two of the other. */
    List<RangeCondition> ranges() {
        return alternatives().isPresent() ? List.of() : RangeCondition.in(this);
    }

    /** Its condition, or else its right side. */
    Span place() {
        return graph.conditionsOf(join).stream()
                .filter(condition -> graph.onlySourceOf(condition).isEmpty() && !Conditions.isConstant(condition))
                .findFirst()
                .map(Expression::span)
                .orElse(join.syntax().right().span());
    }
}
