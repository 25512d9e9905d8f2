package dev.hivetune.hivetests.rewrites.generated;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the generated scripts read. {@code facts} has a column of every type and a default partition, and
 * {@code nothing} is like it, with no rows. {@code dims} and {@code codes} have the same columns with {@code d_} before
 * their names. The statistics file {@code generated} calls {@code facts} huge and skewed, {@code dims} too big for
 * memory and {@code codes} small.
 */
final class Tables {
    static final String STATISTICS = "generated";
    static final List<String> FORMATS = List.of("textfile", "orc", "parquet");

    /**
     * @param values as text, besides NULL
     * @param conversion makes the column's value from that text, which stands for {@code ?}
     */
    record Column(String name, String type, List<String> values, String conversion) {
        static Column of(String name, String type, String... values) {
            return new Column(name, type, List.of(values), "cast(? as " + type + ")");
        }

        /** A reserved word needs its backticks. */
        String written() {
            return RESERVED.contains(name) ? "`" + name + "`" : name;
        }
    }

    private static final List<String> RESERVED = List.of("user", "date", "order", "start");

    /** Sums of the floating-point values are exact, so the order of adding does not show. */
    static final List<Column> SIMPLE = List.of(
            new Column(
                    "k",
                    "string",
                    List.of("a", "a", "b", "A", "", "a ", "1", "01", "x~y", "^N"),
                    "replace(replace(?, '~', LINE_BREAK), '^', '\\\\')"),
            Column.of("n", "int", "1", "1", "2", "0", "-1", "2147483647"),
            Column.of("user", "string", "ann", "ann", "bob", "cat"),
            Column.of("order", "int", "1", "2", "2", "3"),
            Column.of("start", "bigint", "1", "2", "9007199254740993", "9007199254740992", "-3"),
            Column.of("tiny", "tinyint", "1", "127", "-128", "0"),
            Column.of("small", "smallint", "1", "2", "32767"),
            Column.of("amount", "double", "0.5", "1.0", "-2.25", "1024.0"),
            Column.of("share", "float", "0.5", "1.0", "0.25"),
            Column.of("price", "decimal(10,2)", "1.00", "1.25", "-0.10", "99999999.99", "0"),
            Column.of("wide", "decimal(38,10)", "1", "1.0000000001", "123456789012345678.5"),
            Column.of("code", "char(3)", "a", "a ", "abc", "", "b"),
            Column.of("label", "varchar(5)", "a", "a ", "abcde", "", "1"),
            Column.of("ok", "boolean", "1", "1", ""),
            Column.of("date", "date", "2026-01-01", "2026-01-02", "1969-12-31", "1582-10-10", "0001-01-01"),
            Column.of(
                    "seen",
                    "timestamp",
                    "2026-01-01 10:00:00",
                    "2026-01-01 10:00:00.123456789",
                    "1969-12-31 23:59:59.5",
                    "1960-05-05 10:00:00.0005",
                    "1582-10-10 01:00:00"),
            Column.of("bytes", "binary", "a", "ab", ""));

    /** These hold -0.0 and NaN, on which Hive's own plans disagree. Only their DDL can tell hivetune so. */
    static final List<Column> ODD_FLOATS = List.of(
            Column.of("odd", "double", "0.0", "-0.0", "NaN", "1.0", "Infinity"),
            Column.of("odd_float", "float", "0.0", "-0.0", "NaN", "1.0"));

    static final List<Column> COMPLEX = List.of(
            new Column("list", "array<int>", List.of("1", "2", "x"), "if(? is null, null, array(cast(? as int), 7))"),
            new Column("attrs", "map<string,string>", List.of("a", "b"), "if(? is null, null, map('key', ?))"),
            new Column(
                    "info",
                    "struct<team:string,size:int>",
                    List.of("1", "2", "x"),
                    "if(? is null, null, named_struct('team', ?, 'size', cast(? as int)))"));

    static final List<Column> ALL =
            Stream.of(SIMPLE, ODD_FLOATS, COMPLEX).flatMap(List::stream).toList();

    private static final int ROWS = 24;
    private static final List<String> PARTITIONS = List.of("'20260101', '1'", "'20260102', '2'", "null, null");

    private Tables() {}

    static String setup(String format) {
        String columns = each(column -> column.written() + " " + column.type());
        String prefixed = each(column -> "d_" + column.name() + " " + column.type());
        // A text table cannot hold a line break.
        String values = each(column -> column.conversion()
                .replace("?", "t_" + column.name())
                .replace("LINE_BREAK", format.equals("textfile") ? "'~'" : "'\\n'"));
        return String.join(
                ";\n",
                "set hive.exec.dynamic.partition.mode=nonstrict",
                "set hive.vectorized.execution.enabled=false",
                "create table texts (id string, " + each(column -> "t_" + column.name() + " string")
                        + ", day string, hr string)",
                "insert into texts values\n" + rows(),
                "create table facts (id int, %s) partitioned by (day string, hr int) stored as %s"
                        .formatted(columns, format),
                "create table nothing (id int, %s) partitioned by (day string, hr int) stored as %s"
                        .formatted(columns, format),
                "create table dims (d_id int, %s) stored as %s".formatted(prefixed, format),
                "create table codes (d_id int, %s) stored as %s".formatted(prefixed, format),
                "create view known as select * from facts where id > 1",
                "create table by_day (id int, k string) partitioned by (day string) stored as " + format,
                "create table by_hour (id int, k string) partitioned by (day string, hr int) stored as " + format,
                "insert into facts partition (day, hr) select cast(id as int), " + values
                        + ", day, cast(hr as int) from texts",
                "insert into dims select cast(id as int), " + values + " from texts where id % 4 = 1",
                "insert into codes select * from dims;");
    }

    /** The first row is all NULL. The two rows after it are alike, and have each column's first value. */
    private static String rows() {
        Random random = new Random(1);
        return IntStream.rangeClosed(1, ROWS)
                .mapToObj(id -> "('%d', %s, %s)"
                        .formatted(id, each(column -> value(column, id, random)), PARTITIONS.get(id % 5 % 3)))
                .collect(joining(",\n"));
    }

    private static String value(Column column, int id, Random random) {
        List<String> values = column.values();
        if (id == 1 || (id > 3 + values.size() && random.nextInt(4) == 0)) {
            return "null";
        }
        int index = id <= 3 + values.size() ? Math.max(0, id - 4) : random.nextInt(values.size());
        return "'" + values.get(index) + "'";
    }

    private static String each(Function<Column, String> text) {
        return ALL.stream().map(text).collect(joining(", "));
    }

    static List<String> names(List<Column> columns, String... more) {
        return Stream.concat(columns.stream().map(Column::written), Arrays.stream(more))
                .toList();
    }
}
