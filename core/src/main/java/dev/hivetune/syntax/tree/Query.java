package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;

/** Anything that yields rows. */
public sealed interface Query permits Select, Query.With, Query.SetOperation, Query.Parenthesized, Query.Values {
    Span span();

    record With(Span span, List<Cte> tables, Query body) implements Query {}

    record Cte(Span span, Name name, List<Name> columns, Query query) {}

    /** A chain that Hive evaluates from left to right, whatever its operators. */
    record SetOperation(Span span, Query first, List<Step> steps, Arrangement arrangement) implements Query {
        public record Step(Kind kind, boolean all, Query operand) {}

        /** Whether it has neither INTERSECT nor EXCEPT. */
        public boolean isUnion() {
            return steps.stream().allMatch(step -> step.kind() == Kind.UNION);
        }

        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    /** {@code (query)}, with the clauses that follow the closing parenthesis. */
    record Parenthesized(Span span, Query inner, Arrangement arrangement) implements Query {}

    /** The items of the first row may carry the columns' names. */
    record Values(Span span, List<List<Select.Item>> rows) implements Query {}
}
