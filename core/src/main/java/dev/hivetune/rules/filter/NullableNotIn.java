package dev.hivetune.rules.filter;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Nullability;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code x NOT IN (…)} is true for no row at all as soon as the list or subquery holds one NULL. */
@Manual(what = """
        `NOT IN` over a subquery whose column may be NULL, or over a list that holds NULL.
        """, why = """
        `x NOT IN (1, NULL)` means `x <> 1 AND x <> NULL`, which is never true. One NULL in the subquery
        empties the result.
        """, safety = """
        Only suggested, since the fix changes the result. A column counts as free of NULLs if a filter or an inner join
        rejects them, if it is a partition column, `NOT NULL` or a primary key, or if statistics found none. On Hive,
        `NOT EXISTS` is no fix, because of [anti-join-null-key](anti-join-null-key.md).
        """)
public final class NullableNotIn implements BlockRule {
    @Override
    public String name() {
        return "nullable-not-in";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        for (Expression part : Expression.withDescendants(block.expressions())) {
            if (isNotIn(part)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        return Expression.withDescendants(block.expressions()).stream()
                .filter(NullableNotIn::isNotIn)
                .flatMap(not ->
                        inspect(statement, not.span(), Conditions.negated(not).orElseThrow()).stream());
    }

    private static boolean isNotIn(Expression expression) {
        if (!(expression instanceof Expression.Operation not) || not.operator() != Operator.NOT) {
            return false;
        }
        Expression in = not.operands().get(0).withoutParentheses();
        return in instanceof Expression.Quantified quantified
                ? !quantified.all() && quantified.comparison() == Operator.EQUAL
                : Conditions.is(in, Operator.IN);
    }

    private static Optional<Finding> inspect(ScriptStatement statement, Span span, Expression in) {
        if (in instanceof Expression.Quantified quantified) {
            boolean isOfSeveralColumns = statement
                    .bindings()
                    .subquery(quantified)
                    .filter(query -> query.columns().known().size() > 1)
                    .isPresent();
            return statement.bindings().subquery(quantified).stream()
                    .flatMap(query -> nullableItems(statement.nullability(), query))
                    .findFirst()
                    .map(item -> Excerpt.of(statement, item))
                    .map(item -> Finding.error(
                            span,
                            "if " + item + " is NULL in one row of the subquery, NOT IN "
                                    + (isOfSeveralColumns
                                            ? "drops every row that matches its other columns"
                                            : "is true for no row at all"),
                            "add " + item + " IS NOT NULL to the subquery's WHERE"));
        }
        return Conditions.operands(in, Operator.IN)
                .filter(operands -> operands.stream().skip(1).anyMatch(Conditions::isNull))
                .map(operands -> Finding.error(
                        span,
                        "with NULL in its list, NOT IN is true for no row at all",
                        "take NULL out of the list; NOT IN drops the rows where "
                                + Excerpt.of(statement, operands.get(0)) + " is NULL anyway"));
    }

    private static Stream<Expression> nullableItems(Nullability nullability, Relation query) {
        if (!(query instanceof Relation.Block block)) {
            return query.inputs().stream().flatMap(input -> nullableItems(nullability, input));
        }
        return block.syntax().items().stream()
                .map(Select.Item::expression)
                .filter(item -> !(item instanceof Expression.Star) && !nullability.excludesNull(block, item));
    }
}
