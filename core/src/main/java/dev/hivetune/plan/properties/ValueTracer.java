package dev.hivetune.plan.properties;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.stream.IntStream;

/** Follows one expression down to its {@link ValueOrigin}. Where it cannot go on, a column is a value of its own. */
final class ValueTracer {
    /** Reused CTEs can lead to a table in a million ways. */
    private static final int MOST_STEPS = 500;

    private final Bindings bindings;
    private final Determinism determinism;
    private final DeclaredTypes types;
    private int steps;
    private boolean conditional;

    ValueTracer(BoundStatement statement) {
        this.bindings = statement.bindings();
        this.determinism = new Determinism(statement.functions());
        this.types = new DeclaredTypes(bindings);
    }

    ValueOrigin.Traced trace(Expression expression, Relation.Block block) {
        ValueOrigin source = of(expression, block);
        return new ValueOrigin.Traced(source, conditional);
    }

    private ValueOrigin of(Expression written, Relation.Block block) {
        Expression expression = written.withoutParentheses();
        if (Conditions.isNull(expression instanceof Expression.Cast cast ? cast.operand() : expression)) {
            return new ValueOrigin.Absent();
        }
        List<Expression> results = Branches.onlyResult(expression, bindings);
        if (!results.isEmpty()) {
            conditional = true;
            return of(results.get(0), block);
        }
        CanonicalExpression canonical = bindings.canonical(expression);
        return bindings.column(expression)
                .map(column -> ofInput(column, block))
                .orElseGet(() ->
                        new ValueOrigin.Value(canonical, types.of(expression).orElse("at " + expression.span())));
    }

    private ValueOrigin ofInput(Column column, Relation.Block block) {
        List<Relation> parts = FromClause.parts(block);
        for (int part = 0; part < parts.size(); part++) {
            if (parts.get(part) instanceof Relation.Nested nested
                    && nested.columns().inUse().contains(column)
                    && column.origin() instanceof Origin.Passed passed
                    && passed.from().size() == 1) {
                return new ValueOrigin.InPart(part, ofResult(passed.from().get(0), nested.query()));
            }
        }
        return itself(column);
    }

    private ValueOrigin ofResult(Column column, Relation.Result query) {
        if (++steps > MOST_STEPS) {
            return itself(column);
        }
        List<Column> copied = column.origin() instanceof Origin.Passed passed ? passed.from() : List.of();
        if (query instanceof Relation.SetOperation union
                && union.syntax().isUnion()
                && copied.size() == union.operands().size()) {
            return new ValueOrigin.ByOperand(IntStream.range(0, copied.size())
                    .mapToObj(i -> ofResult(copied.get(i), union.operands().get(i)))
                    .toList());
        }
        // Grouping sets blank one key and keep another.
        if (query instanceof Relation.Block block && !Blocks.hasGroupingSets(block)) {
            if (column.origin() instanceof Origin.Computed computed
                    && determinism.whyNondeterministic(computed.expression()).isEmpty()) {
                return of(computed.expression(), block);
            } else if (copied.size() == 1) {
                return ofInput(copied.get(0), block);
            }
        }
        return query instanceof Relation.Arranged arranged ? ofResult(column, arranged.input()) : itself(column);
    }

    private ValueOrigin itself(Column column) {
        return new ValueOrigin.Value(
                CanonicalExpression.of(column), types.of(column).orElse("named " + column.name()));
    }
}
