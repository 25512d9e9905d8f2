package dev.hivetune.engine.local.statistics;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.engine.local.warehouse.Warehouse;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import dev.hivetune.engine.statistics.AcidLayout;
import dev.hivetune.engine.statistics.RowScan;
import dev.hivetune.engine.statistics.Survey;
import dev.hivetune.engine.statistics.SurveySession;
import dev.hivetune.hive.format.FileKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a warehouse's catalog and files, and on request its rows. */
public final class WarehouseSurvey implements Survey {
    /** A column by itself is measured a little faster, but each pass plans all of the table's columns and reads all its text. */
    private static final int PASSES = 8;

    private static final int MOST_COLUMNS_AT_ONCE = 250;

    private final Metastore metastore;
    private final Places places;
    private final SurveySession session;
    private final RowScan scan;

    /**
     * Throws {@link WarehouseException} for a folder that holds no tables.
     *
     * @param engine opens a session on the same warehouse
     */
    public WarehouseSurvey(EngineOptions options, Supplier<Engine> engine) throws IOException {
        try (Warehouse warehouse =
                new Warehouse(options.warehouse(), List.of(), new Warehouse.Waiting(options.notices(), () -> false))) {
            warehouse.attach();
            this.metastore = warehouse.metastore();
            this.places = warehouse.places();
        }
        if (metastore.tables().isEmpty()) {
            throw new WarehouseException("the warehouse " + options.warehouse() + " has no tables");
        }
        this.session = new SurveySession(engine);
        this.scan = new RowScan(session, 1);
    }

    @Override
    public Optional<ServerProfile> server() {
        return Optional.empty();
    }

    @Override
    public List<TableName> tables() {
        return metastore.tables().values().stream().map(StoredTable::name).toList();
    }

    @Override
    public List<TableName> tablesIn(String database) {
        return tables().stream()
                .filter(table -> table.database().equals(database))
                .toList();
    }

    @Override
    public Optional<Table> definition(TableName name) {
        return metastore.table(name).map(table -> schema(table).definition());
    }

    @Override
    public Optional<TableStatistics> outline(TableName name) {
        return metastore.table(name).map(table -> {
            List<TableStatistics.Partition> parts = table.parts().stream()
                    .map(part -> new TableStatistics.Partition(part.values(), size(part)))
                    .sorted(Comparator.comparing(part -> String.join("/", part.values())))
                    .toList();
            return schema(table).withSizes(TableStatistics.Size.sum(parts), table.isPartitioned() ? parts : List.of());
        });
    }

    @Override
    public TableStatistics scanned(TableStatistics outline, boolean keyValues) {
        int columns = outline.columns().size() + outline.partitionColumns().size();
        int atOnce = Math.min(MOST_COLUMNS_AT_ONCE, 1 + (columns - 1) / PASSES);
        return new RowScan(session, atOnce).scanned(outline, keyValues);
    }

    @Override
    public Optional<TableStatistics> sketch(TableName name) {
        return outline(name).map(scan::counted);
    }

    @Override
    public Optional<ColumnValues> values(TableStatistics sketch, TableStatistics.Attribute column) {
        return Optional.ofNullable(scan.values(sketch, List.of(column), false).get(column));
    }

    @Override
    public void cancel() {
        session.cancel();
    }

    @Override
    public void close() {
        session.close();
    }

    private static TableStatistics schema(StoredTable table) {
        return TableStatistics.unmeasured(
                table.name(),
                FileKind.of(table.layout())
                        .map(kind -> kind.name().toLowerCase(Locale.ROOT).replace("textfile", "text"))
                        .orElse("other"),
                attributes(table.columns()),
                attributes(table.partitionColumns()));
    }

    private TableStatistics.Size size(StoredPartition part) {
        try {
            Path folder = places.path(part.location());
            Map<String, Long> files = new HashMap<>();
            for (Path file : Folders.dataFiles(folder)) {
                files.put(folder.relativize(file).toString(), Files.size(file));
            }
            return new AcidLayout(files).current().size();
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
}
