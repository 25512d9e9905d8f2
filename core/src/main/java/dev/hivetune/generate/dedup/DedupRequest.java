package dev.hivetune.generate.dedup;

import dev.hivetune.generate.TableArgument;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@link Deduplication} is to write.
 *
 * @param keys the columns that make two rows the same; none for all of them
 * @param order which row of a key to keep: the first by these, each a column with an optional ASC or DESC
 * @param columns the columns of the result, the keys among them; none for all
 * @param collected columns whose distinct values are all kept, as a sorted array
 * @param aggregates further columns over all rows of a key, as in {@code min(day) AS first_day}
 * @param where a condition on the input's rows
 * @param surrogateKey the name of a first column that numbers the result's rows from 1
 */
public record DedupRequest(
        Input input,
        List<String> keys,
        List<String> order,
        List<String> columns,
        List<String> collected,
        List<String> aggregates,
        Optional<String> where,
        Optional<String> surrogateKey,
        Optional<Output> output) {
    public sealed interface Input {}

    public record FromTable(TableArgument table) implements Input {}

    public record FromQuery(Source query) implements Input {}

    /** The table to overwrite, and a value for each of its partition columns. */
    public record Output(TableArgument table, Map<String, String> partition) {}
}
