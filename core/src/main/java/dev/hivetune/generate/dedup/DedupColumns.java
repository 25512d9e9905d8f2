package dev.hivetune.generate.dedup;

import dev.hivetune.generate.ColumnArgument;
import dev.hivetune.generate.GenerationException;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns of a {@link DedupRequest}, checked against its input.
 *
 * @param selected the input's columns in the result, in order: the keys, the collected ones, and those of the kept row
 */
record DedupColumns(
        List<String> keys,
        List<String> selected,
        List<String> collected,
        List<Ordering> order,
        List<KeyAggregate> aggregates,
        Optional<String> surrogateKey) {
    private static final String NAME = "(?:`((?:[^`]|``)+)`|([^\\s`()]+))";
    private static final Pattern ORDERING =
            Pattern.compile("(?i)\\s*" + NAME + "(?:\\s+(asc|desc))?(?:\\s+nulls\\s+(first|last))?\\s*");
    private static final Pattern AGGREGATE = Pattern.compile(
            "(?i)\\s*(min|max|sum|avg|count)\\s*\\(\\s*" + NAME + "\\s*\\)\\s+(?:as\\s+)?" + NAME + "\\s*");

    record Ordering(String column, boolean descending, boolean nullsFirst) {
        /** Hive 2 and Hive 4 put NULLs at opposite ends unless told. */
        String sql() {
            return Name.quoted(column) + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
        }
    }

    /** An aggregate over all rows of a key. Without a {@code column} it is {@code count(*)}. */
    record KeyAggregate(String function, Optional<String> column, String name) {
        String call() {
            return function + "(" + column.map(Name::quoted).orElse("*") + ")";
        }
    }

    static DedupColumns of(DedupRequest request, DedupInput input) {
        List<String> collected = names(request.collected());
        List<String> given = request.columns().isEmpty() ? input.columns() : names(request.columns());
        if (given.isEmpty()) {
            throw new GenerationException(
                    "the input's columns are not known; give its DDL with --schema or -u, or list them with --columns");
        }
        List<String> keys = request.keys().isEmpty() ? given : names(request.keys());
        List<String> selected = Stream.of(
                        keys.stream().filter(key -> !given.contains(key)),
                        given.stream(),
                        collected.stream().filter(column -> !given.contains(column)))
                .flatMap(Function.identity())
                .toList();
        DedupColumns columns = new DedupColumns(
                keys,
                selected,
                collected,
                request.order().stream().map(DedupColumns::ordering).toList(),
                request.aggregates().stream().map(DedupColumns::aggregate).toList(),
                request.surrogateKey().map(ColumnArgument::parse));
        columns.check(input);
        return columns;
    }

    /** The columns that must all come from one row. */
    List<String> ofKeptRow() {
        return selected.stream()
                .filter(column -> !keys.contains(column) && !collected.contains(column))
                .toList();
    }

    List<String> withoutSurrogateKey() {
        return Stream.concat(selected.stream(), aggregates.stream().map(KeyAggregate::name))
                .toList();
    }

    List<String> result() {
        return Stream.concat(surrogateKey.stream(), withoutSurrogateKey().stream())
                .toList();
    }

    private void check(DedupInput input) {
        List<String> ordered = order.stream().map(Ordering::column).toList();
        List<String> aggregated = aggregates.stream()
                .flatMap(aggregate -> aggregate.column().stream())
                .toList();
        refuseAny(
                Stream.of(selected, ordered, aggregated)
                        .flatMap(List::stream)
                        .filter(column ->
                                !input.columns().isEmpty() && !input.columns().contains(column)),
                column -> "the input has no column " + column + "; its columns are: "
                        + String.join(", ", input.columns()));
        refuseAny(
                result().stream().filter(column -> Collections.frequency(result(), column) > 1),
                column -> "the result would have two columns named " + column);
        refuseAny(
                keys.stream().filter(collected::contains),
                column -> column + " cannot be both a key and collected; name the keys with --key");
        refuseAny(
                Stream.of(keys, ordered, collected).flatMap(List::stream).filter(input.nested()::contains),
                column -> column
                        + " is an array, map or struct, which cannot be a key, ordered by or collected; name the keys with --key");
        if (!order.isEmpty() && ofKeptRow().isEmpty()) {
            throw new GenerationException(
                    "--order-by has no effect: every column is a key or collected; name the keys with --key");
        }
    }

    private static void refuseAny(Stream<String> columns, UnaryOperator<String> message) {
        columns.findFirst().ifPresent(column -> {
            throw new GenerationException(message.apply(column));
        });
    }

    private static List<String> names(List<String> given) {
        return given.stream()
                .map(String::strip)
                .map(ColumnArgument::parse)
                .distinct()
                .toList();
    }

    private static Ordering ordering(String text) {
        Matcher parts = ORDERING.matcher(text);
        if (!parts.matches()) {
            throw new GenerationException(Expression.Literal.quoted(text)
                    + " is not an order; write a column and ASC or DESC, as in 'updated DESC'");
        }
        return new Ordering(
                name(parts, 1), "desc".equalsIgnoreCase(parts.group(3)), "first".equalsIgnoreCase(parts.group(4)));
    }

    private static KeyAggregate aggregate(String text) {
        Matcher parts = AGGREGATE.matcher(text);
        if (!parts.matches() || ("*".equals(parts.group(3)) && !parts.group(1).equalsIgnoreCase("count"))) {
            throw new GenerationException(
                    Expression.Literal.quoted(text)
                            + " is not an aggregate; write min, max, sum, avg or count of a column and a name, as in 'min(day) AS first_day'");
        }
        return new KeyAggregate(
                parts.group(1).toLowerCase(Locale.ROOT),
                "*".equals(parts.group(3)) ? Optional.empty() : Optional.of(name(parts, 2)),
                name(parts, 4));
    }

    /** Of the two groups that {@link #NAME} adds, starting at {@code group}. */
    private static String name(Matcher parts, int group) {
        String quoted = parts.group(group);
        return ColumnArgument.parse(quoted != null ? quoted.replace("``", "`") : parts.group(group + 1));
    }
}
