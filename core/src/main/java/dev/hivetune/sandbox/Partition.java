package dev.hivetune.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Expression.Literal;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.PartitionSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The rows whose partition keys have these values. Keys that are left out may have any. */
record Partition(Map<String, String> values) {
    static final Partition ALL = new Partition(Map.of());

    /** Its dynamic keys are left out. */
    static Partition of(Optional<PartitionSpec> written) {
        Map<String, String> values = new TreeMap<>();
        for (PartitionSpec.Entry entry : written.map(PartitionSpec::entries).orElse(List.of())) {
            entry.value().ifPresent(value -> values.put(entry.column().key(), constant(entry, value)));
        }
        return new Partition(values);
    }

    private static String constant(PartitionSpec.Entry entry, Expression value) {
        if (entry.comparison() == Operator.EQUAL
                && value instanceof Literal literal
                && literal.kind() != Literal.Kind.NULL) {
            return literal.value();
        }
        throw new CannotRun("its partition is not named by plain constants");
    }

    String clause() {
        return values.entrySet().stream()
                .map(entry -> Name.quoted(entry.getKey()) + " = " + Literal.quoted(entry.getValue()))
                .collect(joining(", ", "PARTITION (", ")"));
    }

    boolean contains(Partition other) {
        return other.values.entrySet().containsAll(values.entrySet());
    }

    /** {@code keys} gives the expression for each key of the table. Never NULL, so that it can be negated. */
    static String anyOf(Set<Partition> partitions, TableShape shape, Function<TableShape.Field, String> keys) {
        return partitions.isEmpty()
                ? "false"
                : partitions.stream()
                        .map(partition -> partition.condition(shape, keys))
                        .sorted()
                        .collect(joining(" OR ", "coalesce(", ", false)"));
    }

    private String condition(TableShape shape, Function<TableShape.Field, String> keys) {
        return shape.keys().stream()
                .filter(key -> values.containsKey(key.name()))
                .map(key -> PartitionNames.DEFAULT.equals(values.get(key.name()))
                        ? "(%1$s IS NULL OR CAST(%1$s AS string) = '%2$s')"
                                .formatted(keys.apply(key), PartitionNames.DEFAULT)
                        : keys.apply(key) + " = " + valueOf(key).orElseThrow())
                .collect(joining(" AND "));
    }

    Optional<String> valueOf(TableShape.Field key) {
        return Optional.ofNullable(values.get(key.name()))
                .map(value -> "CAST(" + Literal.quoted(value) + " AS " + key.type() + ")");
    }
}
