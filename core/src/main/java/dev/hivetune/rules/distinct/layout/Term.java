package dev.hivetune.rules.distinct.layout;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Meaning;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression that is equal to any other with the same meaning, however that is spelt. */
public record Term(Expression syntax, Meaning meaning) {
    static Term of(Expression expression, Bindings bindings) {
        return new Term(expression, bindings.meaning(expression));
    }

    public boolean isColumn() {
        return meaning.column().isPresent();
    }

    public boolean isLiteral() {
        return syntax.withoutParentheses() instanceof Expression.Literal;
    }

    /** The first column that the term reads, to name things after. */
    public Optional<Name> stem() {
        return syntax.descendants()
                .flatMap(part -> ResultColumns.ownName(part).stream())
                .findFirst();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Term term && meaning.equals(term.meaning);
    }

    @Override
    public int hashCode() {
        return meaning.hashCode();
    }
}
