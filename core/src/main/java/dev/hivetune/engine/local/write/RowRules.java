package dev.hivetune.engine.local.write;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.WriteConstraints;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies a table's DEFAULT, NOT NULL and CHECK constraints to the rows on their way in. */
final class RowRules {
    private final Queries queries;
    private final WriteTarget target;
    private final List<StoredColumn> columns;
    private final WriteConstraints rules;
    private final int[] sources;
    private final int[] required;
    private final List<@Nullable Object> defaults = new ArrayList<>();

    RowRules(Queries queries, WriteTarget target) {
        this.queries = queries;
        this.target = target;
        this.columns = target.table().columns();
        this.rules = target.table().rules();
        this.sources = columns.stream()
                .mapToInt(column -> target.indexOf(column.name()))
                .toArray();
        this.required = IntStream.range(0, columns.size())
                .filter(i -> rules.notNull().contains(columns.get(i).name()))
                .toArray();
        columns.forEach(column -> defaults.add(target.indexOf(column.name()) < 0 ? defaultOf(column) : null));
    }

    /** From the values of a {@link #judging} query to one for each of the table's columns. */
    List<@Nullable Object> completed(List<@Nullable Object> values) {
        for (int i = 0; i < rules.checks().size(); i++) {
            if (Objects.equals(values.get(target.columns().size() + i), true)) {
                throw new Refusal(
                        target.span(),
                        "a row breaks the constraint CHECK " + rules.checks().get(i));
            }
        }
        List<@Nullable Object> row = new ArrayList<>(sources.length);
        for (int source : sources) {
            row.add(source < 0 ? defaults.get(row.size()) : values.get(source));
        }
        for (int index : required) {
            if (row.get(index) == null) {
                throw new Refusal(
                        target.span(),
                        "a row has NULL for " + columns.get(index).name() + ", which is NOT NULL");
            }
        }
        return row;
    }

    /** With one more column for each CHECK, true where a row breaks it. Asked apart, the query might give other rows. */
    CompiledQuery judging(CompiledQuery query) {
        if (rules.checks().isEmpty()) {
            return query;
        }
        String breaches = rules.checks().stream()
                .map(condition -> "NOT (" + condition + ")")
                .collect(joining(", "));
        CompiledQuery judged = queries.compiler(scan -> asTable(query), queries.definitions(target.table()))
                .compile(queries.storedText()
                        .query("SELECT *, " + breaches + " FROM "
                                + target.table().name().quoted()));
        List<String> all = StoredColumn.names(target.table().allColumns());
        List<Integer> places = IntStream.concat(
                        target.columns().stream().mapToInt(column -> all.indexOf(column.name())),
                        IntStream.range(all.size(), judged.types().size()))
                .boxed()
                .toList();
        String sql = IntStream.range(0, places.size())
                .mapToObj(i -> "judged.c" + places.get(i) + " AS c" + i)
                .collect(joining(", ", "SELECT ", " FROM (" + judged.storedSql() + ") AS judged"));
        return new CompiledQuery(
                sql, List.of(), places.stream().map(judged.types()::get).toList(), query.hiveCalls());
    }

    private String asTable(CompiledQuery query) {
        List<StoredColumn> all = target.table().allColumns();
        StringJoiner items = new StringJoiner(", ", "(SELECT ", " FROM (" + query.storedSql() + ") AS given)");
        for (int i = 0; i < all.size(); i++) {
            int source = target.indexOf(all.get(i).name());
            Object byDefault = i < defaults.size() ? defaults.get(i) : null;
            String value =
                    source < 0 ? Encoding.literal(HiveType.parse(all.get(i).type()), byDefault) : "given.c" + source;
            items.add(value + " AS " + Encoding.identifier(all.get(i).name()));
        }
        return items.toString();
    }

    private @Nullable Object defaultOf(StoredColumn column) {
        String text = rules.defaults().get(column.name());
        if (text == null) {
            return null;
        }
        Query query = queries.storedText().query("SELECT " + text);
        return queries.rows(queries.compile(List.of(), query, Optional.of(List.of(HiveType.parse(column.type())))))
                .get(0)
                .get(0);
    }
}
