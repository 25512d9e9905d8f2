package dev.hivetune.engine.local.write;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.WriteConstraints;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.DelimitedText;
import dev.hivetune.hive.format.TableFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Has DuckDB put together the lines of delimited text, on all its threads. Strings and integers need nothing else; other
 * fields are spelled by Hive's SerDe.
 */
record TextLines(Queries queries, TableFormat format, DelimitedText text) {
    /** Empty if the rows must go through the SerDe whole. */
    static Optional<TextLines> of(Queries queries, StoredTable table, TableFormat format) {
        boolean needsValues = table.buckets().isPresent() || !table.rules().equals(WriteConstraints.NONE);
        return DelimitedText.forWriting(format)
                .filter(unused -> !needsValues)
                .map(text -> new TextLines(queries, format, text));
    }

    /** A query of the dynamic partition columns, and then the line. */
    CompiledQuery from(CompiledQuery query, WriteTarget target) {
        List<String> columns = new ArrayList<>();
        List<HiveType> types = new ArrayList<>();
        for (StoredColumn key : target.dynamicColumns()) {
            int index = target.indexOf(key.name());
            types.add(HiveType.parse(key.type()));
            columns.add(index < 0 ? Encoding.literal(HiveType.parse(key.type()), null) : "c" + index);
        }
        String nullText = Encoding.string(text.nullText());
        columns.add(target.table().columns().stream()
                .map(column -> target.indexOf(column.name()))
                .map(index -> index < 0
                        ? nullText
                        : "coalesce(" + field("c" + index, query.types().get(index)) + ", " + nullText + ")")
                .collect(joining(", ", "concat_ws(chr(" + (int) text.delimiter() + "), ", ")")));
        types.add(HiveType.STRING);
        String sql = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i) + " AS c" + i)
                .collect(joining(", ", "SELECT ", " FROM (" + query.storedSql() + ")"));
        return new CompiledQuery(sql, List.of(), types, query.hiveCalls());
    }

    private String field(String value, HiveType type) {
        if (type.isIntegral() || type.is(HiveType.Kind.BOOLEAN)) {
            return "CAST(" + value + " AS VARCHAR)";
        }
        boolean verbatim = type.is(HiveType.Kind.STRING) || type.is(HiveType.Kind.VARCHAR);
        if (verbatim && text.escape().isEmpty()) {
            return value;
        }
        String byHive = printer(type) + "(" + Encoding.toWire(type, value) + ")";

        return verbatim
                ? "CASE WHEN regexp_matches(" + value + ", " + Encoding.string(DelimitedText.mayNeedEscape(format))
                        + ") THEN " + byHive + " ELSE " + value + " END"
                : byHive;
    }

    private String printer(HiveType type) {
        return queries.duck().define("hive_text", List.of(type), HiveType.STRING, true, () -> {
            Function<Object, String> print = DelimitedText.printer(format, type);
            return arguments -> arguments[0] == null ? null : print.apply(arguments[0]);
        });
    }
}
