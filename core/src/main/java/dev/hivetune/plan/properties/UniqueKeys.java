package dev.hivetune.plan.properties;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableKeys;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.RankFilter;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The sets of columns in which no two rows of a relation agree, NULL counting as a value. The query makes one by
 * GROUP BY, DISTINCT, a set operation or {@code row_number() = 1}. A declared key counts only if it says RELY.
 */
public final class UniqueKeys {
    /** Each level of subqueries can add a key. */
    private static final int MOST_KEYS = 8;

    private final Bindings bindings;
    private final Functions functions;
    private final Settings settings;
    private final Lazy<ExactTypes> types;
    private final IdentityHashMap<Relation, List<Set<Column>>> known = new IdentityHashMap<>(1);

    public UniqueKeys(BoundStatement statement) {
        this.bindings = statement.bindings();
        this.functions = statement.functions();
        this.settings = statement.settings();
        this.types = new Lazy<>(() -> new ExactTypes(statement));
    }

    public ExactTypes types() {
        return types.get();
    }

    /** Of a query, or of a part of a FROM clause. The empty set means at most one row. */
    public List<Set<Column>> of(Relation relation) {
        List<Set<Column>> keys = known.get(relation);
        if (keys == null) {
            keys = derive(relation).distinct().limit(MOST_KEYS).toList();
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
        } else if (relation instanceof Relation.Scan scan) {
            return reliedOn(scan, TableKeys.ReliedKey::primary);
        } else if (relation instanceof Relation.Arranged arranged) {
            return of(arranged.input()).stream();
        } else if (relation instanceof Relation.SetOperation operation) {
            List<Query.SetOperation.Step> steps = operation.syntax().steps();
            return steps.get(steps.size() - 1).all() ? Stream.empty() : wholeRow(operation);
        }
        return relation instanceof Relation.Join join ? ofJoin(join) : Stream.empty();
    }

    /** Another state of the table may be from before the key, or have other rows altogether. */
    private static Stream<Set<Column>> reliedOn(Relation.Scan scan, Predicate<TableKeys.ReliedKey> counts) {
        List<TableKeys.ReliedKey> keys = scan.table().keys().relied();
        if (keys.isEmpty() || scan.syntax().version().isPresent()) {
            return Stream.empty();
        }
        Map<String, Column> byName = new HashMap<>();
        scan.columns().known().forEach(column -> byName.put(column.name(), column));
        return keys.stream().filter(counts).flatMap(key -> translated(key.columns(), byName));
    }

    /** In a full join, a padded row of each side can be NULL in all keys. */
    private Stream<Set<Column>> ofJoin(Relation.Join join) {
        if (join.isSemiOrAnti()) {
            return of(join.left()).stream();
        } else if (join.syntax().kind() == FromItem.Join.Kind.FULL) {
            return Stream.empty();
        }
        Stream<Set<Column>> kept = Arrays.stream(JoinSide.values())
                .filter(side -> !side.isPadded(join) && !of(side.of(join)).isEmpty())
                .filter(side -> hasOneMatch(join, side.other(), types()::areAlike))
                .flatMap(side -> of(side.of(join)).stream());
        Stream<Set<Column>> paired = of(join.left()).stream()
                .flatMap(left -> of(join.right()).stream()
                        .map(right ->
                                Stream.concat(left.stream(), right.stream()).collect(toSet())));
        return Stream.concat(kept, paired);
    }

    /**
     * Whether a join's ON finds at most one row of a table or a subquery on this side for each row of the other.
     *
     * @param comparesExactly whether a column equals a value in only one of its own values
     */
    public boolean hasOneMatch(Relation.Join join, JoinSide side, BiPredicate<Column, Expression> comparesExactly) {
        Relation source = side.of(join);
        if (!(source instanceof Relation.Nested
                || (source instanceof Relation.Scan scan
                        && !scan.table().keys().relied().isEmpty()))) {
            return false;
        }
        Columns own = FromClause.ownColumnList(source).orElseThrow();
        List<Expression> conditions = Conditions.ofOn(join);
        Set<Column> fixed = new HashSet<>();
        for (Expression condition : conditions) {
            List<Expression> operands = Conditions.equated(condition).orElse(List.of());
            for (int i = 0; i < operands.size(); i++) {
                Expression value = operands.get(1 - i);
                bindings.column(operands.get(i))
                        .filter(column -> isIndependent(value, own) && comparesExactly.test(column, value))
                        .ifPresent(fixed::add);
            }
        }
        boolean mayMatchNull =
                conditions.stream().anyMatch(condition -> Conditions.is(condition, Operator.NULL_SAFE_EQUAL));
        Stream<Set<Column>> ofThisJoin = source instanceof Relation.Nested nested
                ? firstRowKeys(nested, conditions)
                : reliedOn((Relation.Scan) source, key -> !mayMatchNull);
        return Stream.concat(of(source).stream(), ofThisJoin).anyMatch(fixed::containsAll);
    }

    /** Whether a value is the same for all rows of a source. Without DDL, a bare name may be one of its columns. */
    private boolean isIndependent(Expression value, Columns columns) {
        List<Column> own = columns.inUse();
        return new Determinism(functions).whyNondeterministic(value).isEmpty()
                && value.descendants()
                        .noneMatch(part -> part instanceof Expression.Subquery
                                || bindings.reference(part)
                                        .filter(reference -> own.contains(reference.column())
                                                || (columns.isOpen() && part instanceof Expression.Identifier))
                                        .isPresent());
    }

    /** Whether no two rows of a block would be equal without its DISTINCT. */
    public boolean isDistinctAnyway(Relation.Block block) {
        return !mayAddRows(block) && beforeDistinct(block).findAny().isPresent();
    }

    private Stream<Set<Column>> ofBlock(Relation.Block block) {
        return Stream.concat(
                beforeDistinct(block), block.syntax().projection().distinct() ? wholeRow(block) : Stream.empty());
    }

    private Stream<Set<Column>> beforeDistinct(Relation.Block block) {
        if (!Blocks.aggregates(block, functions)) {
            return selected(ofInput(block), block);
        }
        List<Expression> keys = block.syntax().groupingKeys().stream()
                .map(key ->
                        GroupByPositions.resolve(key, block.syntax(), settings).orElse(key))
                .filter(key -> !(key instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.STRING))
                .toList();
        // A number that is left may be a position under settings that the script does not show.
        if (Blocks.hasGroupingSets(block) || keys.stream().anyMatch(Conditions::isConstant)) {
            return Stream.empty();
        }
        Map<CanonicalExpression, Column> computed = new HashMap<>();
        for (Column column : block.columns().known()) {
            if (column.origin() instanceof Origin.Computed item) {
                computed.putIfAbsent(bindings.canonical(item.expression()), column);
            }
        }
        return translated(keys.stream().map(bindings::canonical).toList(), computed);
    }

    private Stream<Set<Column>> selected(List<Set<Column>> inputKeys, Relation.Block block) {
        if (inputKeys.isEmpty()) {
            return Stream.empty();
        }
        Map<Column, Column> copies = new HashMap<>();
        for (Column column : block.columns().known()) {
            bindings.copiedFrom(column).ifPresent(input -> copies.putIfAbsent(input, column));
        }
        return inputKeys.stream().flatMap(key -> translated(key, copies));
    }

    /** The keys of each {@code row_number()} in the block's one subquery that its WHERE holds to 1. */
    private Stream<Set<Column>> firstRowKeys(Relation.Block block) {
        return block.from().orElse(null) instanceof Relation.Nested nested
                ? firstRowKeys(nested, Conditions.ofWhere(block.syntax()))
                : Stream.empty();
    }

    private Stream<Set<Column>> firstRowKeys(Relation.Nested nested, List<Expression> conditions) {
        if (!(nested.query() instanceof Relation.Block ranked && !mayAddRows(ranked))) {
            return Stream.empty();
        }
        List<Set<Column>> partitions = conditions.stream()
                .filter(condition -> bindings.referencesIn(condition)
                        .allMatch(reference -> nested.columns().inUse().contains(reference.column())))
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

    /** Whether it is a SELECT DISTINCT, or a chain of unions of which not all say ALL. */
    public static boolean removesDuplicates(Relation relation) {
        return relation instanceof Relation.Block block
                ? block.syntax().projection().distinct()
                : relation instanceof Relation.SetOperation operation
                        && operation.syntax().isUnion()
                        && !operation.syntax().steps().stream().allMatch(Query.SetOperation.Step::all);
    }
}
