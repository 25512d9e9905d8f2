package dev.hivetune.engine.local.write;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.WriteRules;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies a table's DEFAULT, NOT NULL and CHECK constraints to the rows on their way in. */
final class RowRules {
    private final Queries queries;
    private final WriteTarget target;
    private final List<StoredColumn> columns;
    private final WriteRules rules;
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

    /** From the query's values to one for each of the table's columns. */
    List<@Nullable Object> completed(List<@Nullable Object> values) {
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

    /** Asks the query's rows, as if they were the table's, for one that breaks a CHECK. */
    void check(CompiledQuery query) {

        for (String condition : rules.checks()) {
            String breaking = "SELECT 1 FROM %s WHERE NOT (%s) LIMIT 1"
                    .formatted(target.table().name().quoted(), condition);
            CompiledQuery search = queries.compiler(scan -> asTable(query), queries.definitions(target.table()))
                    .compile(queries.storedText().query(breaking));
            if (!queries.rows(search).isEmpty()) {
                throw new Refusal(target.span(), "a row breaks the constraint CHECK " + condition);
            }
        }
    }

    private String asTable(CompiledQuery query) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> (sources[i] < 0
                                ? Encoding.literal(HiveType.parse(columns.get(i).type()), defaults.get(i))
                                : "c" + sources[i])
                        + " AS " + Encoding.identifier(columns.get(i).name()))
                .collect(joining(", ", "(SELECT ", " FROM (" + query.storedSql() + "))"));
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
