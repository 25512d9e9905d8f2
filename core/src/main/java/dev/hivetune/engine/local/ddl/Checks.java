package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.execution.StoredText;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.SortKey;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What Hive asks of a definition, whichever statement makes it. */
final class Checks {
    private static final int MAX_NAME_LENGTH = 128;
    private static final int MAX_BUCKETS = 100_000;

    private Checks() {}

    /** The name of a database, table or view, as that of its folder. */
    static String folderName(Name name) {
        String key = name.key();
        if (key.isEmpty()
                || key.length() > MAX_NAME_LENGTH
                || key.contains(".")
                || key.contains(":")
                || Placeholders.occurIn(key)) {
            throw new Refusal(
                    name.span(),
                    "a name has 1 to " + MAX_NAME_LENGTH + " characters, and no dot, colon or placeholder");
        }
        return PartitionNames.escape(key);
    }

    static void requireValid(List<StoredColumn> columns, Span span) {
        Set<String> seen = new HashSet<>();
        for (StoredColumn column : columns) {
            if (!seen.add(column.name())) {
                throw new Refusal(span, "there are two columns named " + column.name());
            }
            if (column.name().isEmpty()) {
                throw new Refusal(span, "a column's name cannot be empty");
            }
            HiveType.parse(column.type());
        }
    }

    static void requireValid(StoredTable table, Span span) {
        if (table.columns().isEmpty()) {
            throw new Refusal(span, "a table needs a column that is not a partition column");
        }
        requireValid(table.allColumns(), span);
        for (StoredColumn column : table.allColumns()) {
            HiveType type = HiveType.parse(column.type());
            if (!isStorable(type)) {
                throw new Refusal(
                        span,
                        "a table cannot hold " + column.name() + ", which is of type " + type + "; CAST it to another");
            }
            if (type.isComplex() && table.partitionColumns().contains(column)) {
                throw new Refusal(span, "the partition column " + column.name() + " cannot be of type " + type);
            }
        }
        table.rules().checks().stream()
                .flatMap(Checks::columnsIn)
                .filter(StoredColumn.names(table.partitionColumns())::contains)
                .forEach(name -> {
                    throw new Refusal(span, "a CHECK cannot name the partition column " + name);
                });
        table.buckets().stream()
                .flatMap(buckets -> Stream.concat(
                        buckets.columns().stream(), buckets.sortedBy().stream().map(Buckets.Order::column)))
                .filter(name -> !StoredColumn.names(table.columns()).contains(name))
                .forEach(name -> {
                    throw new Refusal(span, "the buckets depend on " + name + ", which is not among the columns");
                });
    }

    /** The names in the condition of a CHECK. */
    static Stream<String> columnsIn(String condition) {
        return new StoredText(0)
                .expression(condition)
                .descendants()
                .flatMap(part -> part instanceof Expression.Identifier column
                        ? Stream.of(column.name().key())
                        : Stream.empty());
    }

    private static boolean isStorable(HiveType type) {
        return !type.is(HiveType.Kind.VOID) && type.parts().stream().allMatch(Checks::isStorable);
    }

    static int bucketCount(Expression written) {
        String count = written instanceof Expression.Literal literal ? literal.value() : "";
        if (!count.matches("0*[1-9][0-9]{0,5}") || Integer.parseInt(count) > MAX_BUCKETS) {
            throw new Refusal(written.span(), "a table has 1 to " + MAX_BUCKETS + " buckets");
        }
        return Integer.parseInt(count);
    }

    static Buckets buckets(Statement.CreateTable.Bucketing bucketing) {
        List<Buckets.Order> order = new ArrayList<>();
        for (SortKey key : bucketing.sortedBy()) {
            if (!(key.expression() instanceof Expression.Identifier column)) {
                throw new Refusal(key.expression().span(), "SORTED BY takes only columns");
            }
            order.add(new Buckets.Order(column.name().key(), key.descending()));
        }
        return new Buckets(bucketing.columns().stream().map(Name::key).toList(), order, bucketCount(bucketing.count()));
    }

    /** Where a table lies that has no LOCATION. */
    static Location usualLocation(Session session, QualifiedName name) throws IOException {
        StoredDatabase database = session.database(session.resolve(name).database(), name.span());
        return session.locations().inside(database.location(), folderName(name.name()));
    }
}
