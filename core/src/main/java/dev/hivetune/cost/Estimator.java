package dev.hivetune.cost;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Estimates the rows and bytes at each point of one statement. An answer is empty where a statistic is missing. */
public final class Estimator {
    private final BoundStatement statement;
    private final Statistics statistics;
    private final Usage usage;
    private final Selectivity selectivity;
    private final Lazy<PushedFilters> filters;
    private final Lazy<CrossJoins> crossJoins;
    private final IdentityHashMap<Relation, Optional<Volume>> volumes = new IdentityHashMap<>(1);

    public Estimator(BoundStatement statement, Statistics statistics) {
        this.statement = statement;
        this.statistics = statistics;
        this.usage = new Usage(statement);
        this.selectivity = new Selectivity(this::subjectOf);
        this.filters = new Lazy<>(() -> new PushedFilters(usage));
        this.crossJoins = new Lazy<>(() -> new CrossJoins(statement));
    }

    public Usage usage() {
        return usage;
    }

    public Cluster cluster() {
        return new Cluster(statement.settings());
    }

    /** After the filters that Hive pushes down to its tables, wherever in the statement they are written. */
    public Optional<Volume> volume(Relation relation) {
        Optional<Volume> known = volumes.get(relation);
        if (!volumes.containsKey(relation)) {
            known = estimate(relation).map(all -> all.withRows(Math.min(all.rows(), Cardinality.limit(relation))));
            volumes.put(relation, known);
        }
        return requireNonNull(known);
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
        return Relation.withDescendants(relations).stream()
                .flatMap(part -> part instanceof Relation.Scan table ? Stream.of(table.name()) : Stream.empty())
                // A variable for a table often holds its database too.
                .map(table -> table.database().equals("default") && Placeholders.occurIn(table.name())
                        ? table.name()
                        : table.toString())
                .distinct()
                .collect(joining(" ", "hivetune stats ", scan ? " --scan" : ""));
    }

    private List<Expression> filtersOn(Relation.Scan scan) {
        return filters.get().on(scan);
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

    private List<String> usedColumns(Relation.Scan scan) {
        return scan.columns().known().stream()
                .filter(usage::isUsed)
                .map(Column::name)
                .toList();
    }

    private Optional<Volume> estimate(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            return read(scan)
                    .map(read -> new Volume(
                            read.rows() * share(filtersOn(scan)), read.rowBytes(usedColumns(scan)), read.diskBytes()));
        } else if (relation instanceof Relation.Block block) {
            return block.from()
                    .map(this::volume)
                    .orElse(Optional.of(new Volume(1, 1, 0)))
                    .map(input -> input.withRows(groups(block, input.rows())));
        } else if (relation instanceof Relation.Join join) {
            return volume(join.left()).flatMap(left -> volume(join.right()).map(right -> joined(join, left, right)));
        } else if (relation instanceof Relation.SetOperation operation) {
            return operation.operands().stream()
                    .map(this::volume)
                    .reduce((first, second) -> first.flatMap(left -> second.map(right -> united(left, right))))
                    .orElseThrow();
        } else if (relation instanceof Relation.Values values) {
            return Optional.of(new Volume(values.syntax().rows().size(), 1, 0));
        }
        // How many rows a table function or a script makes is anybody's guess.
        return relation instanceof Relation.Nested || relation instanceof Relation.Arranged
                ? volume(relation.inputs().get(0))
                : Optional.empty();
    }

    private double groups(Relation.Block block, double rows) {
        if (block.syntax().groupBy().isEmpty() && Blocks.aggregates(block, statement.functions())) {
            return 1;
        }
        List<Expression> keys = Blocks.distinctBy(block);
        return keys.isEmpty() ? rows : Math.min(rows, combinations(keys));
    }

    /** Most joins look something up by its key, so each row of the side that drives them finds one partner. */
    private Volume joined(Relation.Join join, Volume left, Volume right) {
        double rows =
                switch (join.syntax().kind()) {
                    case LEFT, LEFT_SEMI, LEFT_ANTI -> left.rows();
                    case RIGHT -> right.rows();
                    case FULL -> Math.max(left.rows(), right.rows());
                    case INNER, CROSS ->
                        crossJoins.get().contains(join)
                                ? left.rows() * right.rows()
                                : Math.max(left.rows(), right.rows());
                };
        return new Volume(rows, left.rowBytes() + right.rowBytes(), left.diskBytes() + right.diskBytes());
    }

    private static Volume united(Volume left, Volume right) {
        return new Volume(
                left.rows() + right.rows(),
                Math.max(left.rowBytes(), right.rowBytes()),
                left.diskBytes() + right.diskBytes());
    }
}
