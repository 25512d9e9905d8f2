package dev.hivetune.rules.partition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One scan of a partitioned table, and whether any condition of its statement lets Hive skip partitions. */
final class PartitionedScan {
    /** Such partitions pile up day after day. Others, such as regions, are often all wanted. */
    private static final Pattern TIME =
            Pattern.compile("(.*_)?(dt|ds|ts|pt|ymd|day|week|month|year|hour|snapshot)(_.*)?|.*(date|time).*");

    private final ScriptStatement statement;
    private final Relation.Block block;
    private final Relation.Scan scan;
    private final KeyMentions mentions;
    private final Set<TableName> backfilled;
    private final Set<Column> keys;

    PartitionedScan(
            ScriptStatement statement,
            Relation.Block block,
            Relation.Scan scan,
            KeyMentions mentions,
            Set<TableName> backfilled) {
        this.backfilled = backfilled;
        this.statement = statement;
        this.block = block;
        this.scan = scan;
        this.mentions = mentions;
        this.keys =
                scan.columns().known().stream().filter(Column::isPartitionKey).collect(toSet());
    }

    Optional<Finding> finding() {
        if (hasOnePartition()) {
            return Optional.empty();
        }
        List<Expression> filters = mentions.conditionsOn(keys);
        List<Expression> powerless = filters.isEmpty() ? List.of() : onPreservedSide();
        if (filters.stream().anyMatch(filter -> !powerless.contains(filter) && mayPrune(filter))) {
            return Optional.empty();
        }
        return filters.stream()
                .findFirst()
                .map(filter -> powerless.contains(filter) ? inOn(filter) : underOr(filter))
                .or(this::missing);
    }

    /** An outer join's ON removes no row of the side that it preserves. */
    private List<Expression> onPreservedSide() {
        return FromClause.joins(block).stream()
                .filter(join -> Arrays.stream(JoinSide.values())
                        .anyMatch(side -> side.other().isPadded(join)
                                && side.spanIn(join).contains(scan.syntax().span())))
                .flatMap(join -> Conditions.ofOn(join).stream())
                .filter(condition -> mentionsKey(condition)
                        && statement
                                .bindings()
                                .referencesIn(condition)
                                .allMatch(reference -> keys.contains(reference.column())))
                .toList();
    }

    private boolean mayPrune(Expression condition) {
        return Conditions.operands(condition, Operator.OR)
                .map(parts -> parts.stream().allMatch(this::mayPrune))
                .or(() -> Conditions.operands(condition, Operator.AND)
                        .map(parts -> parts.stream().anyMatch(this::mayPrune)))
                .orElseGet(() -> mentionsKey(condition)
                        || Conditions.isConstant(condition)
                        || Conditions.isPlaceholder(condition));
    }

    private boolean mentionsKey(Expression expression) {
        return mentions.occurIn(expression, keys);
    }

    private Finding underOr(Expression filter) {
        return Finding.warning(
                filter.span(),
                "one side of this OR says nothing about " + keyNames() + ", so " + statement.engineName()
                        + " reads every partition of " + tableName(),
                "if the partition filter is meant for all rows, put parentheses around the OR and leave the filter outside them");
    }

    private Finding inOn(Expression filter) {
        return Finding.warning(
                filter.span(),
                "an outer join keeps all rows of " + tableName() + " whatever its ON says, so " + statement.engineName()
                        + " reads and returns every partition",
                "move " + Excerpt.of(statement, filter) + " into a subquery over " + tableName());
    }

    private Optional<Finding> missing() {
        boolean growsWithTime =
                keys.stream().anyMatch(key -> TIME.matcher(key.name()).matches());
        if (!growsWithTime
                || isReportedByPartition()
                || isBackfill()
                || isFullRebuild()
                || isPeek()
                || isFilledHere()) {
            return Optional.empty();
        }
        return Optional.of(Finding.warning(
                scan.syntax().span(),
                "nothing filters " + tableName() + " on " + keyNames() + ", so " + statement.engineName()
                        + " reads all its history",
                "add a condition such as "
                        + scan.table().partitionColumns().get(0).name() + " = '…' to WHERE"));
    }

    /** A query that selects or groups by the partition column is about all partitions. */
    private boolean isReportedByPartition() {
        return mentions.occurAnywhere(keys);
    }

    /** An insert that lets the data choose its partitions, and filters none, is there to rebuild them all. */
    private boolean isBackfill() {
        return !DynamicInsert.in(statement).isEmpty();
    }

    /** A job that replaces a whole table, and is given no day to run for, is meant to read all history. */
    private boolean isFullRebuild() {
        return statement.syntax() instanceof Statement.Insert insert
                && insert.branches().stream()
                        .allMatch(branch -> branch.destination() instanceof Destination.IntoTable into
                                && into.overwrite()
                                && into.partition().isEmpty())
                && !mentions.hasRunParameter();
    }

    private boolean isPeek() {
        return block.arrangement().limit().isPresent()
                && block.arrangement().keys().isEmpty()
                && !Blocks.aggregates(block, statement.functions());
    }

    /** A table that the script made and loaded, or loaded in full, holds only what the script put there. */
    private boolean isFilledHere() {
        return statement.earlier().createdAndFilled(scan.name()) || backfilled.contains(scan.name());
    }

    private boolean hasOnePartition() {
        return statement
                .statistics()
                .table(scan.name())
                .filter(table -> table.partitions().size() <= 1)
                .isPresent();
    }

    private String keyNames() {
        return scan.table().partitionColumns().stream()
                .map(Table.Attribute::name)
                .collect(joining(", "));
    }

    private String tableName() {
        return Excerpt.of(statement.source(), scan.syntax().name().span());
    }
}
