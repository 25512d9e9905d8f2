package dev.hivetune.plan.shape;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression that is equal to any other with the same canonical form, however that is spelt. */
public record AggregationTerm(Expression syntax, CanonicalExpression canonical) {
    public static AggregationTerm of(Expression expression, Bindings bindings) {
        return new AggregationTerm(expression, bindings.canonical(expression));
    }

    public boolean isColumn() {
        return canonical.column().isPresent();
    }

    public boolean isLiteral() {
        return syntax.withoutParentheses() instanceof Expression.Literal;
    }

    /** The first column that the term reads, to name things after. */
    public Optional<Name> stem() {
        return ResultColumns.namesIn(syntax).findFirst();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregationTerm term && canonical.equals(term.canonical);
    }

    @Override
    public int hashCode() {
        return canonical.hashCode();
    }
}
