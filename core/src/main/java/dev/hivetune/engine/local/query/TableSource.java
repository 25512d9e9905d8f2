package dev.hivetune.engine.local.query;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a compiled query's rows come from: files in a warehouse, or tables in memory. */
public interface TableSource {
    /**
     * SQL that can follow FROM and take an alias: a table's name, or a query in parentheses. It has at least the
     * columns asked for, under their names and in their stored encoding. With none asked for, it still has every row.
     */
    String relation(Scan scan);

    /** The name is in lower case. It may be that of the virtual column {@code input__file__name}.  */
    record ScanColumn(String name, HiveType type) {}

    /**
     * One read of one table.
     *
     * @param span where to point a refusal
     * @param mayMatch given the plain values of all a partition's keys in their declared order, false if no row of it is
     *     needed. Using it is optional: the query filters the rows anyway.
     */
    record Scan(Span span, TableName table, List<ScanColumn> columns, Predicate<List<@Nullable Object>> mayMatch) {}
}
