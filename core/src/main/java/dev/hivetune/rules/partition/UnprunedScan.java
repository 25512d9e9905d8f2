package dev.hivetune.rules.partition;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Manual;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import dev.hivetune.rules.StatementRule;
import dev.hivetune.rules.reading.Excerpt;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
public final class UnprunedScan implements StatementRule {
    /** Such partitions pile up day after day. Others, such as regions, are often all wanted. */
    private static final Pattern TIME =
            Pattern.compile("(.*_)?(dt|ds|ts|pt|ymd|day|week|month|year|hour|snapshot)(_.*)?|.*(date|time).*");

    @Override
    public String name() {
        return "unpruned-scan";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        for (Relation relation : statement.bound().relations()) {
            if (relation instanceof Relation.Scan scan
                    && !scan.table().partitionColumns().isEmpty()) {
                return statement.runsQuery();
            }
        }
        return false;
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        KeyMentions mentions = new KeyMentions(statement.bound());
        // The branches of a multi-insert share a FROM clause.
        return statement.bound().blocks().stream()
                .flatMap(block -> partitionedScans(block).map(scan -> new Scan(statement, block, scan, mentions)))
                .flatMap(scan -> scan.finding().stream())
                .distinct()
                .toList();
    }

    private static Stream<Relation.Scan> partitionedScans(Relation.Block block) {
        return FromClause.parts(block).stream()
                .filter(Relation.Scan.class::isInstance)
                .map(Relation.Scan.class::cast)
                .filter(scan -> scan.columns().known().stream().anyMatch(Column::isPartitionKey));
    }

    private static final class Scan {
        private final ScriptStatement statement;
        private final Relation.Block block;
        private final Relation.Scan scan;
        private final KeyMentions mentions;
        private final Set<Column> keys;

        Scan(ScriptStatement statement, Relation.Block block, Relation.Scan scan, KeyMentions mentions) {
            this.statement = statement;
            this.block = block;
            this.scan = scan;
            this.mentions = mentions;
            this.keys = scan.columns().known().stream()
                    .filter(Column::isPartitionKey)
                    .collect(toSet());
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
            return mentions.occurAnywhere(keys);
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
                    && block.resultCalls().stream().noneMatch(statement.bound().functions()::isGroupAggregate);
        }

        /** A table that the script made and loaded holds only what the script put there. */
        private boolean isFilledHere() {
            return statement.earlier().createdAndFilled(scan.name());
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
