package dev.hivetune.cost;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Expression;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the statistics say of one statement, for a rule's findings. An answer is empty where a statistic is missing. */
public final class Estimator {
    private final BoundStatement statement;
    private final Statistics statistics;
    private final Usage usage;
    private final Selectivity selectivity;
    private final Lazy<Cardinality> rows;
    private final IdentityHashMap<Relation, Boolean> sized = new IdentityHashMap<>(1);

    public Estimator(BoundStatement statement, Statistics statistics) {
        Usage own = new Usage(statement);
        this.statement = statement;
        this.statistics = statistics;
        this.usage = own;
        this.selectivity = new Selectivity(this::subjectOf);
        this.rows = new Lazy<>(() -> Cardinality.of(
                        List.of(new StatementReading(statement, own)),
                        new Scenario(statistics, Guess.CAUTIOUS, () -> KeyEvidence.NONE, Set::of))
                .get(0));
    }

    public Usage usage() {
        return usage;
    }

    public Cluster cluster() {
        return new Cluster(statement.settings());
    }

    /** After the filters that Hive pushes down to its tables, wherever in the statement they are written. */
    public Optional<Volume> volume(Relation relation) {
        return isSized(relation) ? Optional.of(rows.get().of(relation)) : Optional.empty();
    }

    public Optional<TableRead> read(Relation.Scan scan) {
        return statistics.table(scan.name()).flatMap(known -> read(scan, filtersOn(scan)));
    }

    /** Pruned by just these conditions. */
    public Optional<TableRead> read(Relation.Scan scan, List<Expression> conditions) {
        List<Expression> pruning = conditions.stream().filter(usage::prunes).toList();
        return statistics
                .table(scan.name())
                .flatMap(table -> TableRead.of(table, pruning, usage, statement.settings()));
    }

    /** The share of the rows in the partitions read that pass these conditions. */
    public double share(List<Expression> conditions) {
        return conditions.stream()
                .filter(condition -> !usage.prunes(condition))
                .mapToDouble(selectivity::of)
                .reduce(1, (a, b) -> a * b);
    }

    /** In the table that a column comes from. */
    public Optional<ColumnValues> values(Column column) {
        return usage.stored(column)
                .flatMap(stored -> statistics.values(usage.scanOf(stored).name(), stored.name()));
    }

    /** Among the rows of a relation. Empty where a filter on the column, or a grouping, makes the table's no guide. */
    public Optional<ColumnValues> valuesIn(Relation relation, Column column) {
        return usage.stored(column)
                .filter(stored -> passesRowsOf(relation, usage.scanOf(stored)))
                .flatMap(stored -> {
                    List<Expression> own = filtersOn(usage.scanOf(stored)).stream()
                            .filter(filter -> usage.storedIn(filter).contains(stored))
                            .toList();
                    if (!own.stream().allMatch(Conditions::isNotNullTest)) {
                        return Optional.empty();
                    }
                    return values(stored).map(all -> own.isEmpty() ? all : all.withoutNulls());
                });
    }

    /** At most how many different combinations some expressions have. Infinite where that is not known. */
    public double combinations(List<Expression> expressions) {
        if (expressions.stream().anyMatch(Expression.Star.class::isInstance)) {
            return Double.POSITIVE_INFINITY;
        }
        return expressions.stream()
                .flatMap(statement.bindings()::referencesIn)
                .map(Reference::column)
                .distinct()
                .mapToDouble(column -> values(column)
                        .map(known -> known.distinct() + (known.nullShare() > 0 ? 1.0 : 0.0))
                        .orElse(Double.POSITIVE_INFINITY))
                .reduce(1, (a, b) -> a * Math.max(1, b));
    }

    /** The command that would gather what is missing for a relation's tables. */
    public static String commandFor(Relation relation, boolean scan) {
        return commandFor(List.of(relation), scan);
    }

    static String commandFor(List<? extends Relation> relations, boolean scan) {
        Stream<TableName> tables = Relation.withDescendants(relations).stream()
                .flatMap(part -> part instanceof Relation.Scan table ? Stream.of(table.name()) : Stream.empty());
        return StatisticsRequest.of(tables, scan).text();
    }

    private List<Expression> filtersOn(Relation.Scan scan) {
        return rows.get().reading().filters().on(scan);
    }

    private Optional<ValueSpread> subjectOf(Expression condition) {
        List<Column> columns = usage.storedIn(condition);
        return columns.size() != 1
                ? Optional.empty()
                : values(columns.get(0))
                        .map(known -> ValueSpread.of(
                                0,
                                new ValueSpread.Factor(
                                        "", (double) Math.max(1, known.distinct()), 0, ValueSpread.Source.MEASURED),
                                known.nullShare(),
                                known.heaviestShare()));
    }

    private boolean passesRowsOf(Relation relation, Relation.Scan scan) {
        return relation.descendants().stream()
                .filter(usage.withReaders(scan)::contains)
                .noneMatch(part -> part instanceof Relation.SetOperation
                        || part.arrangement().limit().isPresent()
                        || (part instanceof Relation.Block block && foldsOrRanks(block)));
    }

    /** Rows are ranked in order to drop most of them. */
    private boolean foldsOrRanks(Relation.Block block) {
        return block.syntax().projection().distinct()
                || Blocks.aggregates(block, statement.functions())
                || Blocks.hasWindow(block);
    }

    /** How many rows a table function or a script makes is anybody's guess. */
    private boolean isSized(Relation relation) {
        Boolean known = sized.get(relation);
        if (known == null) {
            known = relation instanceof Relation.Scan scan
                    ? Workload.hasSize(scan.name(), statistics)
                    : !(relation instanceof Relation.Lateral || relation instanceof Relation.Special);
            for (Relation input : relation instanceof Relation.Block block
                    ? block.from().stream().toList()
                    : relation.inputs()) {
                known &= isSized(input);
            }
            sized.put(relation, known);
        }
        return known;
    }
}
