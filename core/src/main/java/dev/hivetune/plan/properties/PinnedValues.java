package dev.hivetune.plan.properties;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whether constant propagation may replace an expression with a constant. In doubt, it may. */
public final class PinnedValues {
    private final Bindings bindings;
    private final Lineage lineage;

    public PinnedValues(BoundStatement statement) {
        this.bindings = statement.bindings();
        this.lineage = new Lineage(bindings);
    }

    /** Over the rows that pass a block's WHERE. */
    public boolean hasOneValue(Expression expression, Relation.Block block) {
        List<Expression> conditions = Blocks.in(block)
                .flatMap(inner -> (inner.syntax().span().equals(block.syntax().span())
                                ? Conditions.ofWhereAndOn(inner)
                                : Conditions.ofAllClauses(inner))
                        .stream())
                .toList();
        Set<CanonicalExpression> pinned = conditions.stream()
                .flatMap(condition ->
                        Conditions.pinnedBy(condition).or(() -> Conditions.testedForNull(condition)).stream())
                .map(this::identity)
                .collect(Collectors.toCollection(HashSet::new));
        List<List<CanonicalExpression>> equalities = conditions.stream()
                .flatMap(condition -> Conditions.operands(condition, Operator.EQUAL).stream())
                .map(sides -> sides.stream().map(this::identity).toList())
                .toList();
        for (int known = 0; known < pinned.size(); ) {
            known = pinned.size();
            equalities.stream()
                    .filter(sides -> !Collections.disjoint(sides, pinned))
                    .forEach(pinned::addAll);
        }
        return isConstantGiven(pinned, expression, new HashMap<>());
    }

    private boolean isConstantGiven(
            Set<CanonicalExpression> pinned, Expression expression, Map<Column, Boolean> judged) {
        if (pinned.contains(identity(expression))) {
            return true;
        }
        Optional<Column> root = lineage.root(expression);
        if (root.isEmpty()) {
            return !(expression instanceof Expression.Star || expression instanceof Expression.Subquery)
                    && !(expression instanceof Expression.Call call
                            && (call.over().isPresent() || call.name().equals("count")))
                    && expression.children().stream().allMatch(part -> isConstantGiven(pinned, part, judged));
        }
        return isConstantGiven(pinned, root.get(), judged);
    }

    /** The operands of a union may all have the same value. */
    private boolean isConstantGiven(Set<CanonicalExpression> pinned, Column root, Map<Column, Boolean> judged) {
        Boolean known = judged.get(root);
        if (known == null) {
            if (pinned.contains(CanonicalExpression.of(root))) {
                known = true;
            } else if (root.origin() instanceof Origin.Passed passed) {
                List<Column> operands =
                        passed.from().stream().map(lineage::root).toList();
                known = !operands.isEmpty()
                        && !haveDifferentLiterals(operands)
                        && operands.stream().allMatch(operand -> isConstantGiven(pinned, operand, judged));
            } else {
                known = root.origin() instanceof Origin.Computed computed
                        && isConstantGiven(pinned, computed.expression(), judged);
            }
            judged.put(root, known);
        }
        return known;
    }

    private static boolean haveDifferentLiterals(List<Column> columns) {
        return columns.stream()
                        .flatMap(column -> column.origin() instanceof Origin.Computed computed
                                        && computed.expression() instanceof Expression.Literal literal
                                ? Stream.of(literal.value())
                                : Stream.empty())
                        .distinct()
                        .count()
                > 1;
    }

    private CanonicalExpression identity(Expression expression) {
        return lineage.root(expression).map(CanonicalExpression::of).orElseGet(() -> bindings.canonical(expression));
    }
}
