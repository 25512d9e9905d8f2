package dev.hivetune.plan;

import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An expression without its spelling: letter case, spacing, parentheses and table qualifiers. Two expressions with equal
 * canonical forms are the same computation on the same columns.
 */
public final class CanonicalExpression {
    private final String form;
    private final Optional<Column> column;
    private final List<CanonicalExpression> parts;

    /** Kept, so that telling two apart does not walk both. */
    private final int hash;

    private CanonicalExpression(String form, Optional<Column> column, List<CanonicalExpression> parts) {
        this.form = form;
        this.column = column;
        this.parts = parts;
        this.hash = Objects.hash(form, column, parts);
    }

    public String form() {
        return form;
    }

    public Optional<Column> column() {
        return column;
    }

    public List<CanonicalExpression> parts() {
        return parts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof CanonicalExpression canonical
                        && hash == canonical.hash
                        && form.equals(canonical.form)
                        && column.equals(canonical.column)
                        && parts.equals(canonical.parts));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    public static CanonicalExpression of(Column column) {
        return new CanonicalExpression("column", Optional.of(column), List.of());
    }

    static CanonicalExpression of(Expression expression, Bindings bindings) {
        if (expression instanceof Expression.Parenthesized parenthesized) {
            return bindings.canonical(parenthesized.inner());
        }
        Optional<Column> column = bindings.column(expression);
        if (column.isPresent()) {
            return of(column.get());
        }
        List<CanonicalExpression> parts = new ArrayList<>();
        for (Expression child : expression.children()) {
            parts.add(bindings.canonical(child));
        }
        return new CanonicalExpression(form(expression), Optional.empty(), List.copyOf(parts));
    }

    private static String form(Expression expression) {
        if (expression instanceof Expression.Operation operation) {
            return operation.operator().name();
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.kind() + " literal " + literal.value();
        }
        if (expression instanceof Expression.Call call
                && call.over().isEmpty()
                && call.withinGroup().isEmpty()) {
            return "call " + call.name() + (call.distinct() ? " distinct" : "")
                    + (call.filter().isPresent() ? " filter" : "") + (call.ignoreNulls() ? " ignore nulls" : "");
        }
        if (expression instanceof Expression.Case choice) {
            return choice.operand().isPresent() ? "case of" : "case when";
        }
        if (expression instanceof Expression.Cast cast) {
            return "cast " + cast.type().text()
                    + cast.format().map(format -> " format " + format).orElse("");
        }
        if (expression instanceof Expression.Field field) {
            return "field " + field.name().key();
        }
        if (expression instanceof Expression.Interval interval) {
            return "interval " + interval.unit();
        }
        if (expression instanceof Expression.Star star) {
            return "star " + star.table().map(Name::key).orElse("");
        }
        if (expression instanceof Expression.Placeholder placeholder) {
            return "placeholder " + placeholder.text();
        }
        // Windows, subqueries and unresolved names are equal only to themselves.
        return "at " + expression.span();
    }
}
