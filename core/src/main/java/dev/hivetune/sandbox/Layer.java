package dev.hivetune.sandbox;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.format.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some of a table's rows. A write adds a layer and hides what it replaces in the others, so no old row is ever copied.
 *
 * @param fixed the values of the keys that the origin does not hold as columns
 * @param hidden the partitions that were overwritten or dropped since
 */
record Layer(Origin origin, Partition fixed, Set<Partition> hidden) {
    /** Hive's parser recurses once for each term of an OR. */
    static final int MOST_HIDDEN = 2000;

    sealed interface Origin {}

    /** One of the user's tables, as it really is. */
    record Stored(TableName table) implements Origin {}

    record Scratch(TableName table) implements Origin {}

    record Unknown(String reason) implements Origin {}

    static Layer of(Origin origin, Partition fixed) {
        return new Layer(origin, fixed, Set.of());
    }

    static Layer unknown(String reason) {
        return of(new Unknown(reason), Partition.ALL);
    }

    /** Empty if nothing is left. */
    Optional<Layer> without(Set<Partition> partitions) {
        return partitions.stream().anyMatch(partition -> partition.contains(fixed))
                ? Optional.empty()
                : Optional.of(new Layer(
                        origin,
                        fixed,
                        Stream.concat(hidden.stream(), partitions.stream()).collect(toSet())));
    }

    /** Throws {@link CannotRun} if the rows are not known. */
    String table() {
        if (origin instanceof Unknown unknown) {
            throw new CannotRun(unknown.reason());
        }
        return (origin instanceof Stored stored ? stored.table() : ((Scratch) origin).table()).quoted();
    }

    /** A query for its rows, or with {@code only} for those in some partitions. {@code names} are for its columns. */
    String select(TableShape shape, List<String> names, Optional<Set<Partition>> only) {
        if (hidden.size() > MOST_HIDDEN) {
            throw new CannotRun("more than " + MOST_HIDDEN + " partitions of one table were replaced");
        }
        List<String> values = Stream.concat(
                        shape.columns().stream().map(TableShape.Field::quoted),
                        shape.keys().stream().map(this::key))
                .toList();
        List<String> conditions = new ArrayList<>();
        if (!hidden.isEmpty()) {
            conditions.add("NOT " + Partition.anyOf(hidden, shape, this::key));
        }
        only.ifPresent(partitions -> conditions.add(Partition.anyOf(partitions, shape, this::key)));
        return IntStream.range(0, values.size())
                        .mapToObj(i -> values.get(i) + " AS " + names.get(i))
                        .collect(joining(", ", "SELECT ", " FROM " + table()))
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    /** A scratch table has keys as plain columns, since Hive 2 has no partitions in temporary tables. */
    private String key(TableShape.Field key) {
        return fixed.valueOf(key)
                .orElseGet(() -> origin instanceof Scratch && key.type().isText()
                        ? "CAST(if(%1$s IS NULL OR %1$s = '', '%2$s', %1$s) AS %3$s)"
                                .formatted(key.quoted(), PartitionNames.DEFAULT, key.type())
                        : key.quoted());
    }
}
