package dev.hivetune.plan;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A node of the bound plan, linked to the syntax that it came from. A CTE or view is one node with several parents. */
public sealed interface Relation {
    List<Relation> inputs();

    /** What a query yields. */
    sealed interface Result extends Relation {
        Columns columns();

        Query syntax();

        default Span span() {
            return syntax().span();
        }
    }

    /**
     * One SELECT.
     *
     * @param subqueries those in its expressions
     * @param resultCalls those of {@link Select#resultCalls}, which many rules ask for
     */
    record Block(
            Select syntax,
            Optional<Relation> from,
            List<Result> subqueries,
            Columns columns,
            List<Expression.Call> resultCalls)
            implements Result {
        @Override
        public List<Relation> inputs() {
            return joined(from.map(List::of).orElse(List.of()), subqueries);
        }

        /** Whether Hive makes up a name, such as {@code _c2}, for one of the results. */
        public boolean hasUnnamedItem() {
            return syntax.items().stream()
                    .anyMatch(item -> item.aliases().isEmpty()
                            && !(item.expression() instanceof Expression.Star)
                            && ResultColumns.ownName(item.expression()).isEmpty());
        }
    }

    record SetOperation(Query.SetOperation syntax, List<Result> operands, Columns columns) implements Result {
        @Override
        public List<Relation> inputs() {
            return List.copyOf(operands);
        }
    }

    /** A query in parentheses with its own ORDER BY or LIMIT after them. */
    record Arranged(Query.Parenthesized syntax, Result input) implements Result {
        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public Columns columns() {
            return input.columns();
        }
    }

    record Values(Query.Values syntax, Columns columns) implements Result {
        @Override
        public List<Relation> inputs() {
            return List.of();
        }
    }

    record Scan(FromItem.TableReference syntax, TableName name, Table table, Columns columns) implements Relation {
        @Override
        public List<Relation> inputs() {
            return List.of();
        }
    }

    /** A query read in FROM: written in place, or as a CTE or view. A view's spans point into its own text. */
    record Nested(FromItem syntax, Result query, Columns columns, boolean view) implements Relation {
        @Override
        public List<Relation> inputs() {
            return List.of(query);
        }
    }

    /** {@code subqueries} are those in its condition. */
    record Join(FromItem.Join syntax, Relation left, Relation right, List<Result> subqueries) implements Relation {
        @Override
        public List<Relation> inputs() {
            return joined(List.of(left, right), subqueries);
        }

        public boolean isSemiOrAnti() {
            return syntax.kind().isSemiOrAnti();
        }
    }

    record Lateral(FromItem.LateralView syntax, Relation input, Columns generated) implements Relation {
        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }
    }

    record Special(FromItem.Special syntax, List<Relation> inputs) implements Relation {}

    /** This relation and all that it reads, each once. */
    default List<Relation> descendants() {
        return withDescendants(List.of(this));
    }

    /** Some relations and all that they read, each once. */
    static List<Relation> withDescendants(List<? extends Relation> roots) {
        return withDescendants(roots, relation -> true);
    }

    /** Without what is read only by relations that fail {@code isEntered}. */
    static List<Relation> withDescendants(List<? extends Relation> roots, Predicate<Relation> isEntered) {
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>(roots.size()));
        List<Relation> found = new ArrayList<>();
        int next = 0;
        for (Relation root : roots) {
            if (seen.add(root)) {
                found.add(root);
            }
            while (next < found.size()) {
                Relation reader = found.get(next++);
                for (Relation input : isEntered.test(reader) ? reader.inputs() : List.<Relation>of()) {
                    if (seen.add(input)) {
                        found.add(input);
                    }
                }
            }
        }
        return found;
    }

    private static List<Relation> joined(List<Relation> sources, List<Result> subqueries) {
        return subqueries.isEmpty()
                ? sources
                : Stream.concat(sources.stream(), subqueries.stream()).toList();
    }

    /** The expressions that this node itself evaluates. */
    default List<Expression> expressions() {
        if (this instanceof Block block) {
            List<Expression> all = new ArrayList<>(block.syntax().resultExpressions());
            block.syntax().where().ifPresent(where -> all.add(where.expression()));
            all.addAll(block.syntax().groupingKeys());
            return all;
        }
        if (this instanceof Join join) {
            return join.syntax().on().stream().toList();
        }
        if (this instanceof Lateral lateral) {
            return List.of(lateral.syntax().function());
        }
        if (this instanceof Values values) {
            return values.syntax().rows().stream()
                    .flatMap(List::stream)
                    .map(Select.Item::expression)
                    .toList();
        }
        return arrangement().keys();
    }

    default Arrangement arrangement() {
        if (this instanceof Block block) {
            return block.syntax().arrangement();
        }
        if (this instanceof SetOperation operation) {
            return operation.syntax().arrangement();
        }
        return this instanceof Arranged arranged ? arranged.syntax().arrangement() : Arrangement.NONE;
    }
}
