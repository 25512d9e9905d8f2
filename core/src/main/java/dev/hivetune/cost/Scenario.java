package dev.hivetune.cost;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Statistics;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The data as the statistics describe it, with one guess for the rest. It notes what it had to guess. */
final class Scenario {
    private static final double GUESSED_PARTITIONS = 10;
    private static final Map<String, Double> VALUES_OF_TYPE = Map.of("boolean", 2.0, "tinyint", 10.0);

    static final double MANY_VALUES = 5000;

    private final Statistics statistics;
    private final Guess guess;
    private final Supplier<KeyEvidence> evidence;
    private final Supplier<Set<TableName>> drivingTables;
    private boolean hasGuessed;
    private boolean hasGuessedSize;
    private boolean boundsJoins;

    Scenario(
            Statistics statistics,
            Guess guess,
            Supplier<KeyEvidence> evidence,
            Supplier<Set<TableName>> drivingTables) {
        this.statistics = statistics;
        this.guess = guess;
        this.evidence = evidence;
        this.drivingTables = drivingTables;
    }

    /** The same data, for costs that are compared between jobs. See {@link JoinBound}. */
    Scenario withBoundedJoins() {
        Scenario bounded = new Scenario(statistics, guess, evidence, drivingTables);
        bounded.boundsJoins = true;
        return bounded;
    }

    boolean boundsJoins() {
        return boundsJoins;
    }

    Statistics statistics() {
        return statistics;
    }

    Guess guess() {
        hasGuessed = true;
        return guess;
    }

    /** If not, another guess would give the same figures. */
    boolean hasGuessed() {
        return hasGuessed;
    }

    boolean hasGuessedSize() {
        return hasGuessedSize;
    }

    double guessedRows(TableName table) {
        hasGuessedSize = true;
        return drivingTables.get().contains(table) ? guess().rows() : guess().lookupRows();
    }

    /** Of a stored column, among the {@code rows} of the partitions that are read. */
    ValueSpread spreadOf(TableName table, Table definition, String column, double rows) {
        long id = idOf(table, column);
        Optional<ColumnValues> measured = statistics.values(table, column);
        boolean isPartitionKey = definition.partitionColumns().stream()
                .anyMatch(key -> key.name().equals(column));
        if (measured.isPresent()) {
            return measured(id, column, measured.get(), rows, shareRead(table, rows), isPartitionKey);
        }
        double few = isPartitionKey ? GUESSED_PARTITIONS : valuesOfType(definition, column);
        if (few > 0) {
            return ValueSpread.of(
                    id,
                    new ValueSpread.Factor(column, few, rows, ValueSpread.Source.BOUNDED),
                    0,
                    isPartitionKey ? 0 : 0.5);
        }
        return definition.keys().unique().contains(List.of(column))
                ? ValueSpread.of(id, guessedFactor(column, rows, rows), 0, 0)
                : guessed(id, column, rows);
    }

    static long idOf(TableName table, String column) {
        return ((long) table.hashCode() << 32) + column.hashCode();
    }

    /** Of a value of which only the statements can say something. */
    ValueSpread guessed(long id, String name, double rows) {
        return evidence.get().fine().contains(id)
                ? ValueSpread.of(id, guessedFactor(name, rows / guess().rowsPerKey(), rows), 0, 0)
                : ValueSpread.of(id, guessedFactor(name, guess().coarseValues(), rows), 0, guess().heaviestShare());
    }

    private static ValueSpread.Factor guessedFactor(String name, double values, double rows) {
        return new ValueSpread.Factor(name, Math.max(1, values), rows, ValueSpread.Source.GUESSED);
    }

    private double shareRead(TableName table, double rows) {
        long all = statistics
                .table(table)
                .map(known -> known.size().rows().orElse(0))
                .orElse(0L);
        return all > 0 ? Math.min(1, rows / (double) all) : 1;
    }

    /** Some values of a fine column stay in one partition, as sessions do, and others are in all of them. */
    private ValueSpread measured(
            long id, String name, ColumnValues all, double rows, double shareRead, boolean isPartitionKey) {
        double distinct = (double) all.distinct();
        double kept = isPartitionKey ? shareRead : distinct >= MANY_VALUES ? Math.sqrt(shareRead) : 1;
        double values = Math.max(1, Math.min(rows, distinct * kept) + (all.nullShare() > 0 ? 1 : 0));
        double heaviest = all.scanned() || distinct >= MANY_VALUES
                ? all.heaviestShare()
                : guess().heaviestShare() * (1 - all.nullShare());
        return ValueSpread.of(
                id, new ValueSpread.Factor(name, values, rows, ValueSpread.Source.MEASURED), all.nullShare(), heaviest);
    }

    private static double valuesOfType(Table definition, String column) {
        return definition.columns().stream()
                .filter(attribute -> attribute.name().equals(column))
                .findFirst()
                .flatMap(Table.Attribute::type)
                .map(type -> VALUES_OF_TYPE.getOrDefault(type, 0.0))
                .orElse(0.0);
    }

    /** How many different combinations some values have in all the data, however few rows a query keeps. */
    double combinations(List<ValueSpread> spreads) {
        double computed = 1;
        double product = 1;
        double most = 1;
        double population = 1;
        for (ValueSpread.Factor factor : factorsOf(spreads)) {
            if (factor.source() == ValueSpread.Source.COMPUTED) {
                computed = Math.min(Volume.MOST, computed * factor.values());
            } else {
                product = Math.min(Volume.MOST, product * factor.values());
                most = Math.max(most, factor.values());
                population = Math.max(population, factor.population());
            }
        }
        double independent = Math.max(most, Math.min(product, population));
        return computed
                * (most < MANY_VALUES ? independent : most * Math.pow(independent / most, guess.independence()));
    }

    /** Of the rows, that the commonest combination has. */
    double largestShare(List<ValueSpread> spreads) {
        if (fineSet(ValueSpread.factorsOf(spreads)).isPresent()) {
            return 1 / combinations(spreads);
        }
        Map<Set<Long>, Double> shares = new HashMap<>();
        spreads.forEach(spread -> shares.merge(spread.factors().keySet(), spread.largestShare(), Math::min));
        return Math.max(1 / combinations(spreads), shares.values().stream().reduce(1.0, (one, other) -> one * other));
    }

    /** The name of what has many values among these, if only the statements show that. */
    Optional<String> guessedFineAmong(List<ValueSpread> spreads) {
        return factorsOf(spreads).stream()
                .filter(factor -> factor.source() == ValueSpread.Source.GUESSED && factor.values() >= MANY_VALUES)
                .map(ValueSpread.Factor::name)
                .findFirst();
    }

    /** With one factor in place of a set that is fine together. */
    private Collection<ValueSpread.Factor> factorsOf(List<ValueSpread> spreads) {
        Map<Long, ValueSpread.Factor> factors = ValueSpread.factorsOf(spreads);
        fineSet(factors).ifPresent(set -> {
            List<ValueSpread.Factor> members = factors.entrySet().stream()
                    .filter(entry -> set.contains(entry.getKey()))
                    .map(Map.Entry::getValue)
                    .toList();
            double rows = members.stream()
                    .mapToDouble(ValueSpread.Factor::population)
                    .max()
                    .orElseThrow();
            String names = members.stream().map(ValueSpread.Factor::name).collect(joining(", ", "(", ")"));
            factors.keySet().removeAll(set);
            factors.put(Collections.min(set), guessedFactor(names, rows / guess().rowsPerKey(), rows));
        });
        return factors.values();
    }

    private Optional<Set<Long>> fineSet(Map<Long, ValueSpread.Factor> factors) {
        return factors.values().stream().anyMatch(factor -> factor.source() == ValueSpread.Source.GUESSED)
                ? evidence.get().setAmong(factors.keySet())
                : Optional.empty();
    }
}
