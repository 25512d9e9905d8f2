package dev.hivetune.cost;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.StorageFormat;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Estimates the scans of some consecutive statements, of which one may read a table that another has made. */
final class Scans {
    static final double COLUMN_BYTES = 12;

    /** Guesses of several conditions multiply to next to nothing, which nobody's job reads. */
    private static final double LEAST_GUESSED_SHARE = 0.1;

    /** How much smaller ORC and Parquet files are than their rows. */
    private static final double COMPRESSION = 4;

    /** {@code filters} are those that its rows have passed: the share that each kept, by the names that it reads. */
    private record MadeTable(
            Cardinality estimate, Relation.Result query, boolean columnar, Map<Set<String>, Double> filters) {}

    private final Scenario scenario;
    private final Map<String, MadeTable> made = new HashMap<>();

    Scans(Scenario scenario) {
        this.scenario = scenario;
    }

    /** After the statement has been estimated. */
    void follow(Cardinality estimate) {
        BoundStatement statement = estimate.reading().statement();
        if (statement.syntax() instanceof Statement.CreateTable create
                && create.query().isPresent()) {
            Relation.Result query = statement.results().get(0);
            Map<Set<String>, Double> filters = new HashMap<>();
            if (query instanceof Relation.Block block && block.from().orElse(null) instanceof Relation.Scan scan) {
                for (Expression filter : estimate.reading().filters().on(scan)) {
                    filters.merge(
                            namesIn(List.of(filter), estimate.reading()),
                            selectivity(estimate.reading(), estimate.scan(scan).spreads())
                                    .of(filter),
                            (one, other) -> one * other);
                }
            }
            boolean columnar = create.format().file().orElse(null) instanceof StorageFormat.NamedFormat format
                    && TableRead.isColumnar(format.name().key());
            made.put(create.name().name().key(), new MadeTable(estimate, query, columnar, filters));
        }
    }

    ScanEstimate of(Relation.Scan scan, StatementReading reading) {
        List<Expression> filters = reading.filters().on(scan);
        List<String> used = scan.columns().inUse().stream()
                .filter(column -> !column.isPartitionKey() && reading.usage().isUsed(column))
                .map(Column::name)
                .toList();
        MadeTable own = made.get(scan.name().name());
        if (own != null) {
            return ofMade(own, reading, filters, used);
        }
        Predicate<Expression> prunes =
                takesFiltersForPartitions(scan, reading) ? filter -> true : reading.usage()::prunes;
        List<Expression> pruning = filters.stream().filter(prunes).toList();
        List<Expression> others = filters.stream().filter(prunes.negate()).toList();
        Optional<TableRead> read = scenario.statistics()
                .table(scan.name())
                .flatMap(table -> TableRead.of(
                        table, pruning, reading.usage(), reading.statement().settings()));
        double rows = read.map(TableRead::rows).orElseGet(() -> guessedRows(scan, pruning, reading));
        Function<String, ValueSpread> spreads = column -> scenario.spreadOf(scan.name(), scan.table(), column, rows);
        double usedBytes = read.map(known -> known.rowBytes(used)).orElse(COLUMN_BYTES * Math.max(1, used.size()));
        double bytesRead = read.map(known -> known.isColumnar() ? usedBytes : known.diskBytes() / Math.max(1, rows))
                .orElseGet(() -> scan.table().parquet()
                        ? usedBytes
                        : Math.max(usedBytes, scenario.guess().rowBytes()));
        double kept = share(others, reading, spreads);
        return new ScanEstimate(
                rows,
                bytesRead,
                read.map(TableRead::isColumnar).orElse(scan.table().parquet()),
                new Volume(
                        rows * (read.isPresent() ? kept : Math.max(LEAST_GUESSED_SHARE, kept)),
                        usedBytes,
                        read.map(TableRead::diskBytes)
                                .orElseGet(() -> rows * scenario.guess().rowBytes())),
                spreads);
    }

    /**
     * Without DDL, a filter most likely chooses partitions, and so keeps all the rows of a session or an order. Spark's
     * rewrites gain only by folding those. Hive's prices were fitted with such a filter thinning the rows of every key.
     */
    private static boolean takesFiltersForPartitions(Relation.Scan scan, StatementReading reading) {
        return scan.table().equals(Table.UNKNOWN)
                && reading.statement().settings().target().isSpark();
    }

    /** A table that is read in part is likely to be larger, so its parts are not guessed to be that much smaller. */
    private double guessedRows(Relation.Scan scan, List<Expression> pruning, StatementReading reading) {
        double all = scenario.guessedRows(scan.name());
        double kept = share(pruning, reading, column -> scenario.spreadOf(scan.name(), scan.table(), column, all));
        return all * Math.sqrt(Math.max(LEAST_GUESSED_SHARE, kept));
    }

    /** The rows have passed the filters that made the table, so a filter on the same columns keeps more of them. */
    private ScanEstimate ofMade(
            MadeTable table, StatementReading reading, List<Expression> filters, List<String> used) {
        Volume all = table.estimate().of(table.query());
        Function<String, ValueSpread> spreads = name -> table.query().columns().inUse().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .map(column -> table.estimate().spreads().yieldedBy(table.query(), column))
                .orElseGet(() -> scenario.guessed(name.hashCode(), name, all.rows()));
        Set<String> names = namesIn(filters, reading);
        double passed = table.filters().entrySet().stream()
                .filter(filter -> !Collections.disjoint(filter.getKey(), names))
                .mapToDouble(Map.Entry::getValue)
                .reduce(1, (one, other) -> one * other);
        double kept = Math.min(1, share(filters, reading, spreads) / Math.max(Double.MIN_NORMAL, passed));
        double usedBytes = all.rowBytes()
                * Math.min(
                        1,
                        (double) used.size()
                                / Math.max(1, table.query().columns().inUse().size()));
        return new ScanEstimate(
                all.rows(),
                table.columnar() ? usedBytes : all.rowBytes(),
                table.columnar(),
                new Volume(all.rows() * kept, usedBytes, all.bytes() / (table.columnar() ? COMPRESSION : 1)),
                spreads);
    }

    private static Set<String> namesIn(List<Expression> filters, StatementReading reading) {
        return filters.stream()
                .flatMap(filter -> reading.usage().storedIn(filter).stream())
                .map(Column::name)
                .collect(toSet());
    }

    private static double share(
            List<Expression> filters, StatementReading reading, Function<String, ValueSpread> spreads) {
        return selectivity(reading, spreads).ofAll(filters);
    }

    private static Selectivity selectivity(StatementReading reading, Function<String, ValueSpread> spreads) {
        return new Selectivity(condition -> {
            List<Column> columns = reading.usage().storedIn(condition);
            return columns.size() == 1
                    ? Optional.of(spreads.apply(columns.get(0).name()))
                    : Optional.empty();
        });
    }
}
