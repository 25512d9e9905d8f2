package dev.hivetune.plan.properties;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.RankFilter;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The sets of columns in which no two rows of a relation agree, NULL counting as a value. Only the query can make one:
 * by GROUP BY, DISTINCT, a set operation or {@code row_number() = 1}. Declared keys are not trusted.
 */
public final class UniqueKeys {
    /** Each level of subqueries can add a key. */
    private static final int MOST = 8;

    private final Bindings bindings;
    private final Functions functions;
    private final IdentityHashMap<Relation, List<Set<Column>>> known = new IdentityHashMap<>(1);

    public UniqueKeys(BoundStatement statement) {
        this.bindings = statement.bindings();
        this.functions = statement.functions();
    }

    /** Of a query, or of a part of a FROM clause. The empty set means at most one row. */
    public List<Set<Column>> of(Relation relation) {
        List<Set<Column>> keys = known.get(relation);
        if (keys == null) {
            keys = derive(relation).distinct().limit(MOST).toList();
            known.put(relation, keys);
        }
        return keys;
    }

    /** Of the rows that pass a block's WHERE. */
    public List<Set<Column>> ofInput(Relation.Block block) {
        return Stream.concat(block.from().stream().flatMap(from -> of(from).stream()), firstRowKeys(block))
                .toList();
    }

    private Stream<Set<Column>> derive(Relation relation) {
        if (relation instanceof Relation.Block block) {
            return mayAddRows(block) ? Stream.empty() : ofBlock(block);
        } else if (relation instanceof Relation.Nested nested) {
            return seenThrough(nested, of(nested.query()));
        } else if (relation instanceof Relation.Arranged arranged) {
            return of(arranged.input()).stream();
        } else if (relation instanceof Relation.SetOperation operation) {
            List<Query.SetOperation.Step> steps = operation.syntax().steps();
            return steps.get(steps.size() - 1).all() ? Stream.empty() : wholeRow(operation);
        }
        return relation instanceof Relation.Join join && onlyFilters(join) ? of(join.left()).stream() : Stream.empty();
    }

    private Stream<Set<Column>> ofBlock(Relation.Block block) {
        Stream<Set<Column>> own = block.syntax().projection().distinct() ? wholeRow(block) : Stream.empty();
        if (!Blocks.aggregates(block, functions)) {
            return Stream.concat(selected(ofInput(block), block), own);
        }
        List<Expression> keys = block.syntax().groupingKeys();
        // A number may be a position in the select list.
        if (Blocks.hasGroupingSets(block) || keys.stream().anyMatch(Conditions::isConstant)) {
            return own;
        }
        Map<CanonicalExpression, Column> computed = new HashMap<>();
        for (Column column : block.columns().known()) {
            if (column.origin() instanceof Origin.Computed item) {
                computed.putIfAbsent(bindings.canonical(item.expression()), column);
            }
        }
        return Stream.concat(translated(keys.stream().map(bindings::canonical).toList(), computed), own);
    }

    private Stream<Set<Column>> selected(List<Set<Column>> inputKeys, Relation.Block block) {
        if (inputKeys.isEmpty()) {
            return Stream.empty();
        }
        Map<Column, Column> copies = new HashMap<>();
        for (Column column : block.columns().known()) {
            Optional<Column> source = column.origin() instanceof Origin.Computed item
                    ? bindings.column(item.expression())
                    : column.origin() instanceof Origin.Passed star
                                    && star.from().size() == 1
                            ? Optional.of(star.from().get(0))
                            : Optional.empty();
            source.ifPresent(input -> copies.putIfAbsent(input, column));
        }
        return inputKeys.stream().flatMap(key -> translated(key, copies));
    }

    /** The keys of each {@code row_number()} in the block's one subquery that its WHERE holds to 1. */
    private Stream<Set<Column>> firstRowKeys(Relation.Block block) {
        if (!(block.from().orElse(null) instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block ranked
                && !mayAddRows(ranked))) {
            return Stream.empty();
        }
        List<Set<Column>> partitions = Conditions.ofWhere(block.syntax()).stream()
                .flatMap(condition -> RankFilter.of(condition, bindings).stream())
                .filter(filter -> filter.keepsOneRow() && ranked.resultCalls().contains(filter.call()))
                .map(RankFilter::partitionKeys)
                .filter(keys ->
                        keys.stream().allMatch(key -> bindings.column(key).isPresent()))
                .map(keys -> keys.stream()
                        .flatMap(key -> bindings.column(key).stream())
                        .collect(toSet()))
                .toList();
        return seenThrough(nested, selected(partitions, ranked).toList());
    }

    private static Stream<Set<Column>> seenThrough(Relation.Nested nested, List<Set<Column>> keys) {
        if (keys.isEmpty()) {
            return Stream.empty();
        }
        Map<Column, Column> copies = new HashMap<>();
        for (Column column : nested.columns().known()) {
            if (column.origin() instanceof Origin.Passed passed) {
                copies.putIfAbsent(passed.from().get(0), column);
            }
        }
        return keys.stream().flatMap(key -> translated(key, copies));
    }

    private static <T> Stream<Set<Column>> translated(Collection<T> key, Map<T, Column> columns) {
        return columns.keySet().containsAll(key)
                ? Stream.of(key.stream()
                        .map(part -> requireNonNull(columns.get(part)))
                        .collect(toSet()))
                : Stream.empty();
    }

    private static Stream<Set<Column>> wholeRow(Relation.Result result) {
        return result.columns().isOpen()
                ? Stream.empty()
                : Stream.of(Set.copyOf(result.columns().known()));
    }

    /** A user's function may be a table function, which on Hive must be the only item. */
    private boolean mayAddRows(Relation.Block block) {
        List<Select.Item> items = block.syntax().items();
        return block.syntax().projection().transform().isPresent()
                || items.stream()
                        .anyMatch(item -> item.expression() instanceof Expression.Call call
                                && (functions.kindOf(call) == Functions.Kind.TABLE
                                        || (items.size() == 1 && functions.kindOf(call) == Functions.Kind.UNKNOWN)));
    }

    private static boolean onlyFilters(Relation.Join join) {
        FromItem.Join.Kind kind = join.syntax().kind();
        return kind == FromItem.Join.Kind.LEFT_SEMI || kind == FromItem.Join.Kind.LEFT_ANTI;
    }
}
