package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One query block. The span of a clause starts at its keyword. In a branch of a multi-insert, the block's span does
 * not cover {@code from}, which all branches share.
 */
public record Select(
        Span span,
        Projection projection,
        Optional<From> from,
        Optional<Condition> where,
        Optional<GroupBy> groupBy,
        Optional<Condition> having,
        List<NamedWindow> windows,
        Optional<Condition> qualify,
        Arrangement arrangement)
        implements Query {

    /** The SELECT clause. With a {@code transform}, the items are what the script is fed. */
    public record Projection(
            Span span, Optional<Hint> hint, boolean distinct, List<Item> items, Optional<Transform> transform) {}

    public record Hint(Span span, String text) {}

    /** Only a table function has several aliases. */
    public record Item(Span span, Expression expression, List<Name> aliases) {
        public Optional<Name> alias() {
            return aliases.size() == 1 ? Optional.of(aliases.get(0)) : Optional.empty();
        }
    }

    public record Transform(Span span, List<Name> columns) {}

    /** {@code shared} is true where other branches of a multi-insert read the same clause. */
    public record From(Span span, FromItem item, boolean shared) {}

    public record Condition(Span span, Expression expression) {}

    public record GroupBy(Span span, List<Expression> keys, Kind kind, List<List<Expression>> sets) {
        public enum Kind {
            PLAIN,
            ROLLUP,
            CUBE,
            GROUPING_SETS
        }

        /** Whether its keys stand nowhere but in its sets, as in Spark's {@code a, CUBE (b, c)}. */
        public boolean mixesKeysWithSets() {
            return !sets.isEmpty()
                    && sets.get(0).stream()
                            .anyMatch(key -> key.span().equals(keys.get(0).span()));
        }
    }

    public record NamedWindow(Name name, Window window) {}

    public List<Select.Item> items() {
        return projection.items();
    }

    /** The WHERE clause, with the white space and the comments before it. */
    public Optional<Span> whereWithGap() {
        int before = Math.max(
                from.map(clause -> clause.span().end()).orElse(0),
                projection.span().end());
        return where.map(clause -> new Span(before, clause.span().end()));
    }

    public List<Expression> groupingKeys() {
        return groupBy.map(GroupBy::keys).orElse(List.of());
    }

    /** The expressions of the clauses that follow GROUP BY. They may name the select list's aliases. */
    public List<Expression> laterExpressions() {
        List<Expression> found = new ArrayList<>();
        having.ifPresent(clause -> found.add(clause.expression()));
        windows.forEach(named -> found.addAll(named.window().expressions()));
        qualify.ifPresent(clause -> found.add(clause.expression()));
        found.addAll(arrangement.keys());
        return found;
    }

    /** Every expression that is evaluated after grouping: the select list, then the later clauses. */
    public List<Expression> resultExpressions() {
        List<Expression> found = new ArrayList<>();
        items().forEach(item -> found.add(item.expression()));
        found.addAll(laterExpressions());
        return found;
    }

    /** The calls anywhere in the {@link #resultExpressions}, outermost first. */
    public List<Expression.Call> resultCalls() {
        List<Expression.Call> calls = new ArrayList<>();
        for (Expression part : Expression.withDescendants(resultExpressions())) {
            if (part instanceof Expression.Call call) {
                calls.add(call);
            }
        }
        return List.copyOf(calls);
    }
}
