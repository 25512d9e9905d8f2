package dev.hivetune.rules.partition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Manual;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import dev.hivetune.rules.reading.BlockRule;
import dev.hivetune.rules.reading.Conditions;
import dev.hivetune.rules.reading.Excerpt;
import dev.hivetune.rules.reading.FromClause;
import dev.hivetune.rules.reading.Lineage;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A scan of a partitioned table that reads every partition: it has no filter on them, or one that Hive cannot use. */
@Manual(what = """
        A scan that reads every partition of a table, because a partition filter is missing or defeated.
        """, why = """
        | Form | Effect |
        |---|---|
        | No condition on a partition column | The job reads all history, and gets slower every day. |
        | `day = '1' AND a = 1 OR b = 2` | One side of the `OR` allows any partition. |
        | `t LEFT JOIN u ON … AND t.day = '1'` | `ON` removes no row of the preserved side, so all are read and returned. |

        Functions of a partition column, such as `substr(day, 1, 4) = '2015'`, prune on both Hive 2 and Hive 4
        and are not reported. So does a comparison with `unix_timestamp()`.
        """, safety = """
        The cure changes the answer, so it is only suggested. The rule needs the table's DDL or statistics. A
        missing filter is reported only if a partition column is named like a time (`day`, `dt`, `month`, …).
        It is not reported for a query that selects or groups by the partition column, an insert with dynamic
        partitions, a plain `LIMIT`, a table that the script itself made and filled, or a `WHERE` with a
        placeholder for a condition.
        """)
public final class UnprunedScan implements BlockRule {
    /** Such partitions pile up day after day. Others, such as regions, are often all wanted. */
    private static final Pattern TIME =
            Pattern.compile("(.*_)?(dt|ds|ts|pt|ymd|day|week|month|year|hour|snapshot)(_.*)?|.*(date|time).*");

    @Override
    public String name() {
        return "unpruned-scan";
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        return FromClause.parts(block).stream()
                .filter(part -> statement.runsQuery())
                .flatMap(part -> part instanceof Relation.Scan scan
                        ? new Scan(statement, block, scan).finding().stream()
                        : Stream.empty());
    }

    private static final class Scan {
        private final ScriptStatement statement;
        private final Relation.Block block;
        private final Relation.Scan scan;
        private final Lineage lineage;
        private final Set<Column> keys;

        Scan(ScriptStatement statement, Relation.Block block, Relation.Scan scan) {
            this.statement = statement;
            this.block = block;
            this.scan = scan;
            this.lineage = new Lineage(statement.bindings());
            this.keys = scan.columns().known().stream()
                    .filter(column -> column.origin() instanceof Origin.Stored stored && stored.partitionKey())
                    .collect(toSet());
        }

        Optional<Finding> finding() {
            if (keys.isEmpty() || hasOnePartition()) {
                return Optional.empty();
            }
            List<Expression> powerless = onPreservedSide();
            List<Expression> filters = conditions()
                    .filter(condition -> Conditions.isPlaceholder(condition) || mentionsKey(condition))
                    .toList();
            if (filters.stream().anyMatch(filter -> !powerless.contains(filter) && mayPrune(filter))) {
                return Optional.empty();
            }
            return filters.stream()
                    .findFirst()
                    .map(filter -> powerless.contains(filter) ? inOn(filter) : underOr(filter))
                    .or(this::missing);
        }

        /** Those of every block: Hive pushes a filter down through subqueries, and across a join's equal keys. */
        private Stream<Expression> conditions() {
            return statement.bound().blocks().stream()
                    .flatMap(any -> Stream.of(
                                    Conditions.ofWhere(any.syntax()).stream(),
                                    any.syntax().having().stream()
                                            .flatMap(having -> Conditions.conjuncts(having.expression()).stream()),
                                    FromClause.joins(any).stream().flatMap(join -> Conditions.ofOn(join).stream()))
                            .flatMap(Function.identity()));
        }

        /** An outer join's ON removes no row of the side that it preserves. */
        private List<Expression> onPreservedSide() {
            return FromClause.joins(block).stream()
                    .filter(join -> preservedSides(join).stream()
                            .flatMap(side -> FromClause.parts(side).stream())
                            .anyMatch(part -> part.equals(scan)))
                    .flatMap(join -> Conditions.ofOn(join).stream())
                    .filter(condition -> mentionsKey(condition)
                            && statement
                                    .bindings()
                                    .referencesIn(condition)
                                    .allMatch(reference -> keys.contains(reference.column())))
                    .toList();
        }

        private static List<Relation> preservedSides(Relation.Join join) {
            return switch (join.syntax().kind()) {
                case LEFT -> List.of(join.left());
                case RIGHT -> List.of(join.right());
                case FULL -> List.of(join.left(), join.right());
                case INNER, CROSS, LEFT_SEMI, LEFT_ANTI -> List.of();
            };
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
            return !Collections.disjoint(lineage.ingredients(expression), keys);
        }

        private Finding underOr(Expression filter) {
            return new Finding(
                    filter.span(),
                    Severity.WARNING,
                    "one side of this OR says nothing about " + keyNames() + ", so Hive reads every partition of "
                            + tableName(),
                    new Finding.Suggestion(
                            "if the partition filter is meant for all rows, put parentheses around the OR and leave the filter outside them"));
        }

        private Finding inOn(Expression filter) {
            return new Finding(
                    filter.span(),
                    Severity.WARNING,
                    "an outer join keeps all rows of " + tableName()
                            + " whatever its ON says, so Hive reads and returns every partition",
                    new Finding.Suggestion("move " + Excerpt.of(statement.source(), filter.span())
                            + " into a subquery over " + tableName()));
        }

        private Optional<Finding> missing() {
            boolean growsWithTime =
                    keys.stream().anyMatch(key -> TIME.matcher(key.name()).matches());
            if (!growsWithTime || isReportedByPartition() || isBackfill() || isPeek() || isFilledHere()) {
                return Optional.empty();
            }
            return Optional.of(new Finding(
                    scan.syntax().span(),
                    Severity.WARNING,
                    "nothing filters " + tableName() + " on " + keyNames() + ", so Hive reads all its history",
                    new Finding.Suggestion("add a condition such as "
                            + scan.table().partitionColumns().get(0).name() + " = '…' to WHERE")));
        }

        /** A query that selects or groups by the partition column is about all partitions. */
        private boolean isReportedByPartition() {
            return statement.bound().blocks().stream()
                            .flatMap(any -> any.expressions().stream())
                            .anyMatch(this::mentionsKey)
                    || statement.bound().results().stream()
                            .flatMap(result -> result.columns().known().stream())
                            .anyMatch(column -> !Collections.disjoint(lineage.chain(column), keys));
        }

        /** An insert that lets the data choose its partitions, and filters none, is there to rebuild them all. */
        private boolean isBackfill() {
            return !DynamicInsert.in(statement).isEmpty();
        }

        private boolean isPeek() {
            Select select = block.syntax();
            return select.arrangement().limit().isPresent()
                    && select.arrangement().keys().isEmpty()
                    && select.groupBy().isEmpty()
                    && BlockRule.resultCalls(block).noneMatch(statement.bound().functions()::isGroupAggregate);
        }

        /** A table that the script made and loaded holds only what the script put there. */
        private boolean isFilledHere() {
            Predicate<QualifiedName> isIt = name -> statement.resolve(name).equals(scan.name());
            return statement.earlier().stream()
                            .anyMatch(earlier -> earlier instanceof Statement.CreateTable create
                                    && !create.ifNotExists()
                                    && isIt.test(create.name()))
                    && statement.earlier().stream()
                            .anyMatch(earlier -> (earlier instanceof Statement.Load load && isIt.test(load.table()))
                                    || (earlier instanceof Statement.Insert insert
                                            && insert.branches().stream()
                                                    .anyMatch(branch ->
                                                            branch.destination() instanceof Destination.IntoTable into
                                                                    && isIt.test(into.table()))));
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
}
