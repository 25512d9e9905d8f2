package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.reading.Nullability;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds what an optimizer may turn into an anti join: NOT EXISTS, and an outer join whose null-supplying side is tested for
 * NULL, in its own query or in one that reads it.
 */
final class AntiJoins {
    private final BoundStatement statement;
    private final Lineage lineage;
    private final Nullability nullability;

    AntiJoins(BoundStatement statement) {
        this.statement = statement;
        this.lineage = new Lineage(statement.bindings());
        // No answer may depend on statistics.
        this.nullability = new Nullability(statement, Statistics.NONE);
    }

    /** In doubt, there is one. */
    boolean mayHaveNullKey() {
        List<Relation.Block> blocks = Blocks.in(statement.relations()).toList();
        List<Expression> conditions = blocks.stream()
                .flatMap(block -> Conditions.ofAllClauses(block).stream())
                .toList();
        if (conditions.stream().flatMap(Expression::descendants).anyMatch(AntiJoins::isNotExists)) {
            return true;
        }
        Set<Expression> tested = testedForNull(conditions);
        return blocks.stream()
                .anyMatch(block -> FromClause.joins(block).stream()
                        .anyMatch(join -> mayBeAntiJoin(block, join, tested) && hasNullableKey(block, join)));
    }

    private static boolean isNotExists(Expression condition) {
        return Conditions.negated(condition)
                .filter(Expression.Exists.class::isInstance)
                .isPresent();
    }

    /** The names of columns, with those that they are computed from. A filter on a flag may well be a test for NULL. */
    private Set<Expression> testedForNull(List<Expression> conditions) {
        List<Expression> tested = withDefinitions(conditions.stream()
                        .filter(condition -> !Conditions.isNotNullTest(condition) && !keepsOtherRows(condition))
                        .toList())
                .flatMap(part -> Conditions.testedForNull(part).stream())
                .toList();
        return withDefinitions(tested)
                .filter(part -> statement.bindings().reference(part).isPresent())
                .collect(toSet());
    }

    /** An anti join gives only the rows without a partner, so none is made for {@code r.k IS NULL OR r.day > l.day}. */
    private boolean keepsOtherRows(Expression condition) {
        return Conditions.operands(condition, Operator.OR).stream()
                .flatMap(List::stream)
                .anyMatch(operand -> !Conditions.isConstant(operand)
                        && withDefinitions(List.of(operand))
                                .noneMatch(
                                        part -> Conditions.testedForNull(part).isPresent()));
    }

    /** All parts of some expressions, and of those that compute the columns which they read. */
    private Stream<Expression> withDefinitions(List<Expression> expressions) {
        return lineage.withDefinitions(expressions).flatMap(Expression::descendants);
    }

    private boolean mayBeAntiJoin(Relation.Block block, Relation.Join join, Set<Expression> tested) {
        if (join.syntax().kind() == FromItem.Join.Kind.LEFT_ANTI) {
            return true;
        }
        return !tested.isEmpty()
                && FromClause.paddedSides(join).stream().anyMatch(side -> isTested(block, side, tested));
    }

    private boolean isTested(Relation.Block block, Relation side, Set<Expression> tested) {
        Bindings bindings = statement.bindings();
        Predicate<Expression> isOwn = FromClause.namesColumnOf(side, bindings);
        Set<Column> own = Set.copyOf(FromClause.columns(side));
        return tested.stream()
                .anyMatch(name -> isOwn.test(name)
                        || lineage.originals(bindings.column(name).orElseThrow()).stream()
                                .anyMatch(column -> own.contains(column) || isOfUnknownTable(column, block)));
    }

    /** Without DDL, a bare name or one that came through a star may be of either side. */
    private static boolean isOfUnknownTable(Column column, Relation.Block block) {
        return column.origin() instanceof Origin.Unknown
                && FromClause.parts(block).stream().anyMatch(AntiJoins::isOpen);
    }

    private static boolean isOpen(Relation part) {
        return (part instanceof Relation.Scan scan && scan.columns().isOpen())
                || (part instanceof Relation.Nested nested && nested.columns().isOpen());
    }

    /** The default partition's key is NULL, though no DDL says so. */
    private boolean hasNullableKey(Relation.Block block, Relation.Join join) {
        Predicate<Expression> isPadded = name -> FromClause.paddedSides(join).stream()
                .anyMatch(side ->
                        FromClause.namesColumnOf(side, statement.bindings()).test(name));
        return join.syntax().on().isEmpty()
                || join.syntax().kind() != FromItem.Join.Kind.LEFT
                || Conditions.ofOn(join).stream()
                        .flatMap(condition -> condition.children().stream())
                        .filter(operand -> !Conditions.isConstant(operand) && !isPadded.test(operand))
                        .anyMatch(key -> !nullability.excludesNull(block, key)
                                || lineage.ingredients(key).stream().anyMatch(Column::isPartitionKey));
    }
}
