package dev.hivetune.rules.compile;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a block groups by, read generously. Without DDL {@code k} and {@code t.k} may be one column, and Spark takes
 * {@code 1 + k} for {@code k + 1} and {@code nvl} for {@code coalesce}. So a column counts as a key by its name, and an
 * expression if it has the same columns and constants as one.
 */
final class GroupingKeys {
    private final ScriptStatement statement;
    private final Relation.Block block;
    private final Set<Column> columns = new HashSet<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> unqualifiedNames = new HashSet<>();
    private final Map<String, Integer> aliasEnds = new HashMap<>();
    private final List<Expression> computed = new ArrayList<>();
    private final Lazy<Set<Long>> fingerprints =
            new Lazy<>(() -> computed.stream().map(this::fingerprint).collect(toSet()));
    private final IdentityHashMap<Expression, Long> known = new IdentityHashMap<>(1);

    private GroupingKeys(ScriptStatement statement, Relation.Block block) {
        this.statement = statement;
        this.block = block;
        block.syntax()
                .items()
                .forEach(item -> item.aliases()
                        .forEach(alias ->
                                aliasEnds.putIfAbsent(alias.key(), item.span().end())));
    }

    /** Empty if a placeholder may stand for any keys. */
    static Optional<GroupingKeys> of(ScriptStatement statement, Relation.Block block) {
        Select select = block.syntax();
        List<Expression> written = new ArrayList<>(select.groupingKeys());
        select.groupBy()
                .filter(groupBy -> written.isEmpty()
                        || statement.settings().target().dialect().groupsByUnlistedKeys())
                .ifPresent(groupBy -> groupBy.sets().forEach(written::addAll));
        if (written.stream().anyMatch(GroupingKeys::mayBeAnyKeys)
                || (written.isEmpty() && Conditions.ofWhere(select).stream().anyMatch(Conditions::isPlaceholder))
                || Stream.of(HiveSetting.GROUP_BY_POSITION, HiveSetting.GROUP_AND_ORDER_BY_POSITION)
                        .anyMatch(statement.settings()::isUndecided)) {
            return Optional.empty();
        }
        GroupingKeys keys = new GroupingKeys(statement, block);
        for (Expression key : written) {
            Optional<Expression> meant = GroupByPositions.resolve(key, select, statement.settings());
            if (meant.isEmpty()
                    || (!meant.get().equals(key)
                            && select.items().stream()
                                    .map(Select.Item::expression)
                                    .anyMatch(GroupingKeys::mayBeList))) {
                return Optional.empty();
            }
            keys.add(meant.get());
        }
        if (statement.settings().target().dialect().hasLateralAliases()) {
            select.items().stream()
                    .filter(item -> item.alias()
                            .map(Name::key)
                            .filter(keys.unqualifiedNames::contains)
                            .isPresent())
                    .map(Select.Item::expression)
                    .toList()
                    .forEach(keys::add);
        }
        return Optional.of(keys);
    }

    static boolean mayBeOuter(Reference reference) {
        return reference.reach() == Reference.Reach.OUTER || reference.reach() == Reference.Reach.INPUT_OR_OUTER;
    }

    private static boolean mayBeList(Expression expression) {
        return expression instanceof Expression.Placeholder || expression instanceof Expression.Star;
    }

    private static boolean mayBeAnyKeys(Expression key) {
        return mayBeList(key.withoutParentheses())
                || ResultColumns.ownName(key)
                        .map(Name::key)
                        .filter(Placeholders::occurIn)
                        .isPresent();
    }

    private void add(Expression written) {
        Expression key = written.withoutParentheses();
        Optional<Column> column = statement.bindings().column(key);
        if (column.isPresent()) {
            columns.add(column.get());
            names.add(nameOf(key));
            if (key instanceof Expression.Identifier) {
                unqualifiedNames.add(nameOf(key));
            }
        } else if (Conditions.is(key, Operator.ROW)
                || Conditions.is(key, Operator.AND)
                || Conditions.is(key, Operator.OR)) {
            // (a, b) lists two keys, and the engines nest a longer AND or OR so that it holds a shorter one.
            key.children().forEach(this::add);
        } else {
            computed.add(key);
        }
    }

    /** A number among the keys that the session does not read as a position, though the select list has such an item. */
    Optional<Expression> ignoredPosition() {
        return computed.stream()
                .filter(key -> GroupByPositions.position(key).stream()
                        .anyMatch(position -> position >= 1
                                && position <= block.syntax().items().size()))
                .filter(key -> !GroupByPositions.areEnabled(statement.settings())
                        && !statement.settings().target().isSpark())
                .findFirst();
    }

    /** Whether a column's name may have one value in each group. */
    boolean mayFix(Expression column) {
        Reference reference = statement.bindings().reference(column).orElseThrow();
        String name = nameOf(column);
        return reference.reach() != Reference.Reach.INPUT
                || columns.contains(reference.column())
                || (column instanceof Expression.Identifier ? names : unqualifiedNames).contains(name)
                || name.equals("grouping__id")
                || Placeholders.occurIn(reference.column().name())
                || !UncertainColumns.isPlainName(name)
                || SparkKeywords.include(name, statement)
                || mayBeAlias(column, name);
    }

    /** Without DDL, the binder takes some aliases for columns. */
    private boolean mayBeAlias(Expression column, String name) {
        return column instanceof Expression.Identifier
                && (statement.settings().target().dialect().hasLateralAliases()
                        || block.syntax().having().isPresent()
                        || !block.arrangement().isEmpty())
                && aliasEnds.getOrDefault(name, Integer.MAX_VALUE)
                        <= column.span().start();
    }

    /** Whether an expression other than a column may be one of the keys. */
    boolean mayInclude(Expression expression) {
        return !computed.isEmpty() && fingerprints.get().contains(fingerprint(expression));
    }

    Optional<Column> firstMissingFrom(Expression.Star star) {
        return Stars.ranges(star, block).stream()
                .flatMap(List::stream)
                .flatMap(range -> range.columns().stream())
                .filter(column -> !names.contains(column.name()))
                .findFirst();
    }

    /** The sum of its leaves' hashes, which no order or nesting changes. */
    private long fingerprint(Expression expression) {
        Long sum = known.get(expression);
        if (sum == null) {
            sum = statement.bindings().reference(expression).isPresent() || expression instanceof Expression.Identifier
                    ? nameOf(expression).hashCode()
                    : ownHash(expression)
                            + expression.children().stream()
                                    .mapToLong(this::fingerprint)
                                    .sum();
            known.put(expression, sum);
        }
        return sum;
    }

    /** {@code ELSE NULL} may be left out, and two placeholders may have one value. */
    private static long ownHash(Expression expression) {
        return expression instanceof Expression.Literal literal
                        && !Conditions.isNull(literal)
                        && !Placeholders.occurIn(literal.value())
                ? literal.value().hashCode()
                : 0;
    }

    private static String nameOf(Expression column) {
        return ResultColumns.ownName(column).map(Name::key).orElse("");
    }
}
