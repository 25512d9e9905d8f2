package dev.hivetune.engine.local.statistics;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.engine.local.warehouse.Warehouse;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import dev.hivetune.hive.format.FileKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a warehouse's catalog and files, and on request its rows. It changes nothing. */
public final class Survey implements AutoCloseable {
    private static final int HEAVY_KEYS = 5;

    /** A lighter key cannot hold up a reducer. */
    private static final double LEAST_SHARE = 0.01;

    private static final Pattern COMPARABLE = Pattern.compile("(?!binary)[^<]*");

    private final EngineOptions options;
    private final Metastore metastore;
    private final Places places;
    private @Nullable LocalEngine engine;

    /** Throws {@link WarehouseException} for a folder that holds no tables. */
    public Survey(EngineOptions options) throws IOException {
        this.options = options;
        try (Warehouse warehouse =
                new Warehouse(options.warehouse(), List.of(), new Warehouse.Waiting(options.notices(), () -> false))) {
            warehouse.attach(false);
            this.metastore = warehouse.metastore();
            this.places = warehouse.places();
        }
        if (metastore.tables().isEmpty()) {
            throw new WarehouseException("the warehouse " + options.warehouse() + " has no tables");
        }
    }

    public List<TableName> tables() {
        return metastore.tables().values().stream()
                .map(StoredTable::name)
                .sorted(Comparator.comparing(TableName::toString))
                .toList();
    }

    /** From the catalog and the files' sizes alone. */
    public Optional<TableStatistics> outline(TableName name) {
        return metastore.table(name).map(table -> {
            List<TableStatistics.Partition> parts = table.parts().stream()
                    .map(part -> new TableStatistics.Partition(part.values(), size(part)))
                    .sorted(Comparator.comparing(part -> String.join("/", part.values())))
                    .toList();
            return new TableStatistics(
                    name,
                    FileKind.of(table.layout())
                            .map(kind -> kind.name().toLowerCase(Locale.ROOT).replace("textfile", "text"))
                            .orElse("other"),
                    new TableStatistics.Size(
                            parts.stream()
                                    .mapToLong(part -> part.size().files())
                                    .sum(),
                            parts.stream()
                                    .mapToLong(part -> part.size().bytes())
                                    .sum(),
                            OptionalLong.empty()),
                    attributes(table.columns()),
                    attributes(table.partitionColumns()),
                    table.isPartitioned() ? parts : List.of());
        });
    }

    /** With the rows of the table and of each partition counted. */
    public TableStatistics counted(TableStatistics table) {
        List<String> keys =
                table.partitionColumns().stream().map(key -> quoted(key.name())).toList();
        String grouped = String.join(", ", keys);
        Map<List<@Nullable String>, Long> counts = new HashMap<>();
        query(
                        keys.isEmpty()
                                ? "SELECT count(*) FROM " + quoted(table.name())
                                : "SELECT count(*), %s FROM %s GROUP BY %s"
                                        .formatted(grouped, quoted(table.name()), grouped))
                .forEach(row -> counts.put(row.subList(1, row.size()), number(row, 0)));
        return new TableStatistics(
                table.name(),
                table.format(),
                table.size()
                        .withRows(counts.values().stream()
                                .mapToLong(Long::longValue)
                                .sum()),
                table.columns(),
                table.partitionColumns(),
                table.partitions().stream()
                        .map(part -> counts.containsKey(part.values())
                                ? new TableStatistics.Partition(
                                        part.values(), part.size().withRows(counts.get(part.values())))
                                : part)
                        .toList());
    }

    /** With everything that reading the rows can tell. */
    public TableStatistics scanned(TableStatistics outline, boolean keyValues) {
        TableStatistics table = counted(outline);
        UnaryOperator<List<TableStatistics.Attribute>> measured = columns -> columns.stream()
                .map(column -> new TableStatistics.Attribute(
                        column.name(), column.type(), values(table.name(), column, keyValues)))
                .toList();
        return new TableStatistics(
                table.name(),
                table.format(),
                table.size(),
                measured.apply(table.columns()),
                measured.apply(table.partitionColumns()),
                table.partitions());
    }

    /** Empty for a column that nobody joins or groups by, such as a map. */
    public Optional<ColumnValues> values(TableName table, TableStatistics.Attribute column, boolean keyValues) {
        if (!COMPARABLE.matcher(column.type()).matches()) {
            return Optional.empty();
        }
        List<List<@Nullable String>> heaviest =
                query("""
                SELECT cast(v AS string) AS text, n, sum(n) OVER (), count(v) OVER (),
                       sum(if(v IS NULL, n, 0)) OVER (), sum(n * octet_length(cast(v AS string))) OVER ()
                FROM (SELECT %1$s AS v, count(*) AS n FROM %2$s GROUP BY %1$s) counted
                ORDER BY n DESC, text LIMIT %3$d
                """.formatted(quoted(column.name()), quoted(table), HEAVY_KEYS + 1));
        if (heaviest.isEmpty()) {
            return Optional.of(new ColumnValues(0, 0, 0, List.of()));
        }
        List<@Nullable String> totals = heaviest.get(0);
        long rows = number(totals, 2);
        return Optional.of(new ColumnValues(
                number(totals, 3),
                ratio(number(totals, 4), rows, 4),
                ratio(number(totals, 5), rows, 1),
                heaviest.stream()
                        .filter(row -> row.get(0) != null && number(row, 1) >= rows * LEAST_SHARE)
                        .limit(HEAVY_KEYS)
                        .map(row -> new ColumnValues.HeavyKey(
                                ratio(number(row, 1), rows, 4),
                                keyValues ? Optional.ofNullable(row.get(0)) : Optional.empty()))
                        .toList()));
    }

    /** Stops the engine, which a later question starts again. */
    @Override
    public void close() {
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }

    private List<List<@Nullable String>> query(String sql) {
        if (engine == null) {
            engine = LocalEngine.open(options);
        }
        return engine.query(sql).rows();
    }

    private TableStatistics.Size size(StoredPartition part) {
        try {
            List<Path> files = Folders.dataFiles(places.path(part.location()));
            long bytes = 0;
            for (Path file : files) {
                bytes += Files.size(file);
            }
            return new TableStatistics.Size(files.size(), bytes, OptionalLong.empty());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<TableStatistics.Attribute> attributes(List<StoredColumn> columns) {
        return columns.stream()
                .map(StoredColumn::inLowerCase)
                .map(column -> new TableStatistics.Attribute(column.name(), column.type(), Optional.empty()))
                .toList();
    }

    /** A sum over nothing but NULL is 0. */
    private static long number(List<@Nullable String> row, int column) {
        return Long.parseLong(Objects.requireNonNullElse(row.get(column), "0"));
    }

    private static double ratio(long part, long whole, int decimals) {
        return BigDecimal.valueOf(part)
                .divide(BigDecimal.valueOf(whole), decimals, RoundingMode.HALF_EVEN)
                .doubleValue();
    }

    private static String quoted(TableName table) {
        return quoted(table.database()) + "." + quoted(table.name());
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
