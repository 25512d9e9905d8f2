package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.lineage.BrokenStatement;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Renames a column in the metastore alone. {@code CHANGE COLUMN … CASCADE} reaches every partition and leaves files,
 * locations and properties as they are, so nothing is ever dropped. Whether old files then still give their values
 * depends on the format and on the Hive.
 */
public final class ColumnRename {
    static final String NAME_THE_TARGET = "name the target with --target, in hivetune.toml, or by -u URL";

    private static final String PARQUET_BY_POSITION = HiveSetting.PARQUET_BY_POSITION.key();
    private static final String ORC_BY_POSITION = HiveSetting.ORC_BY_POSITION.key();
    private static final List<String> COLUMN_LISTS =
            List.of("orc.bloom.filter.columns", "parquet.bloom.filter.columns");

    private final KnownTables tables;
    private final TableArgument table;
    private final TableDefinition definition;
    private final List<String> orderedColumns;
    private final Settings settings;
    private final TableDefinition.Field column;
    private final String newName;

    public ColumnRename(KnownTables tables, TableArgument table, String oldName, String newName) {
        this.tables = tables;
        this.table = table;
        this.definition = tables.definitionWithAllFormats(table).orElseThrow(() -> tables.needsDdl(table));
        this.orderedColumns = tables.find(table)
                .filter(known -> !known.open())
                .map(known ->
                        known.columns().stream().map(Table.Attribute::name).toList())
                .orElse(definition.columnNames());
        this.settings = tables.settings();
        this.column = existing(oldName.toLowerCase(Locale.ROOT));
        this.newName = ColumnArgument.parse(newName);
        if (definition.column(this.newName).isPresent()
                || definition.partitionColumns().contains(this.newName)) {
            throw new GenerationException(table + " already has a column " + this.newName);
        }
    }

    /** The rename, followed by its rollback in comments. */
    public String script() {
        ConstraintRestoration constraints = requireRenamable();
        return Comments.line("Renames " + column.name() + " to " + newName + " in " + table
                        + ". No file is moved or changed.")
                + new PositionalAccessScript(table, orderedColumns, propertiesToSwitch()).script()
                + constraints.around(change(column.name(), newName), newName)
                + "\n-- To roll back:\n"
                + constraints
                        .around(change(newName, column.name()), column.name())
                        .lines()
                        .filter(line -> !line.startsWith("--"))
                        .map(line -> "-- " + line + "\n")
                        .collect(joining());
    }

    public List<BrokenStatement> brokenIn(WarehouseLineage lineage) {
        return BrokenStatement.byRename(lineage, tables.resolve(table), column.name(), newName);
    }

    /** The table stays read by position, since files written in between hold the new name. */
    public String rollback() {
        return Comments.line("Gives " + newName + " in " + table + " its old name " + column.name() + " back.")
                + requireRenamable().around(change(newName, column.name()), column.name());
    }

    /** Shows the column under its new name and leaves the table alone, which is right for every format. */
    public String view(TableArgument view) {
        if (tables.resolve(view).equals(tables.resolve(table))) {
            throw new GenerationException("the view needs another name than the table");
        }
        List<String> selected = Stream.concat(orderedColumns.stream(), definition.partitionColumns().stream())
                .toList();
        return Comments.line(
                        "Shows " + column.name() + " of " + table + " as " + newName + ". The table does not change.")
                + "CREATE VIEW " + view.quoted()
                + selected.stream().map(this::viewColumn).collect(joining(",\n  ", " (\n  ", "\n)"))
                + " AS\nSELECT " + Name.quotedList(selected) + "\nFROM " + table.quoted() + ";\n"
                + "\n-- To roll back:\n-- " + viewRollback(view);
    }

    public String viewRollback(TableArgument view) {
        return "DROP VIEW IF EXISTS " + view.quoted() + ";\n";
    }

    private TableDefinition.Field existing(String name) {
        if (definition.partitionColumns().contains(name)) {
            throw new GenerationException(name + " is a partition column of " + table
                    + ", and Hive cannot rename one: its name is part of every partition's");
        }
        return definition
                .column(name)
                .orElseThrow(() -> new GenerationException(
                        table + " has no column " + name + "; its columns are: " + String.join(", ", orderedColumns)));
    }

    private ConstraintRestoration requireRenamable() {
        // Hive takes the ALTER, and then every write fails on the name.
        if (definition.formats().contains(StoredFormat.PARQUET) && !newName.matches("[\\p{L}\\p{N}_]+")) {
            throw new GenerationException("a column of a Parquet table needs a name of letters, digits and _");
        }
        Optional<String> obstacle = definition.layoutColumns().contains(column.name())
                ? Optional.of("the table is bucketed or sorted by it")
                : definition.formats().stream()
                        .sorted()
                        .flatMap(storage -> loss(storage).stream())
                        .findFirst();
        obstacle.ifPresent(reason -> {
            throw refusal(table, column.name(), reason);
        });
        return new ConstraintRestoration(tables, table, definition, column.name());
    }

    static GenerationException refusal(TableArgument table, String column, String reason) {
        return new GenerationException("cannot rename " + column + " in " + table + ": " + reason
                + ". --view NAME writes a view that shows the values under the new name");
    }

    private Optional<String> loss(StoredFormat storage) {
        if (storage == StoredFormat.UNKNOWN) {
            return Optional.of("it is read by " + storage.title() + ", so its old values may read as NULL");
        }
        List<Target> versions = settings.target().versions();
        List<Target> losing = versions.stream()
                .filter(hive -> !keepsValues(storage, hive.dialect()))
                .toList();
        if (losing.isEmpty()) {
            return Optional.empty();
        }
        boolean dependsOnVersion = losing.size() < versions.size();
        return Optional.of(
                (dependsOnVersion ? losing.get(0) : settings.target()).title() + " finds the columns of these "
                        + storage.title() + " files by name, so its old values would read as NULL"
                        + (dependsOnVersion ? " there; " + NAME_THE_TARGET : ""));
    }

    /**
     * On MapReduce the table properties that switch ORC and Parquet to positions reach a plain SELECT but no job, so the
     * rename would look right and then aggregate NULLs. Hive 4 reads ORC by position unless it is told not to.
     */
    private boolean keepsValues(StoredFormat storage, Dialect dialect) {
        boolean obeysProperties =
                dialect.obeysPositionalAccessProperties() && settings.engine().equals("tez");
        return switch (storage) {
            case BY_POSITION -> true;
            case ORC ->
                (dialect.readsOrcByPosition() || (obeysProperties && !definition.isTransactional()))
                        && !settings.isSwitchedOff(HiveSetting.ORC_BY_POSITION)
                        && !definition.hasProperty(ORC_BY_POSITION, "false");
            case PARQUET -> obeysProperties && !settings.isSwitchedOff(HiveSetting.PARQUET_BY_POSITION);
            case AVRO, JSON, UNKNOWN -> false;
        };
    }

    private static boolean needsOrcProperty(Dialect dialect) {
        return dialect.obeysPositionalAccessProperties() && !dialect.readsOrcByPosition();
    }

    private List<String> propertiesToSwitch() {
        List<String> keys = new ArrayList<>();
        if (definition.formats().contains(StoredFormat.ORC)
                && settings.target().onEveryVersion(ColumnRename::needsOrcProperty)) {
            keys.add(ORC_BY_POSITION);
        }
        if (definition.formats().contains(StoredFormat.PARQUET)) {
            keys.add(PARQUET_BY_POSITION);
        }
        keys.removeIf(key -> definition.hasProperty(key, "true"));
        return keys;
    }

    private String change(String from, String to) {
        return "ALTER TABLE " + table.quoted() + " CHANGE COLUMN " + Name.quoted(from) + " " + Name.quoted(to) + " "
                + column.type() + comment(column)
                + (definition.partitionColumns().isEmpty() ? "" : " CASCADE") + ";\n"
                + COLUMN_LISTS.stream().map(key -> listWith(key, to)).collect(joining());
    }

    /** A property that lists columns must follow the rename, or later files lose their bloom filter. */
    private String listWith(String key, String name) {
        List<String> listed = Arrays.stream(
                        definition.properties().getOrDefault(key, "").split(",", -1))
                .map(String::strip)
                .toList();
        if (listed.stream().noneMatch(column.name()::equalsIgnoreCase)) {
            return "";
        }
        String value = listed.stream()
                .map(entry -> entry.equalsIgnoreCase(column.name()) ? name : entry)
                .collect(joining(","));
        return table.setProperties(List.of(Map.entry(key, value))) + "\n";
    }

    private String viewColumn(String name) {
        return Name.quoted(name.equals(column.name()) ? newName : name)
                + definition.column(name).map(ColumnRename::comment).orElse("");
    }

    private static String comment(TableDefinition.Field field) {
        return field.comment()
                .map(text -> " COMMENT " + Expression.Literal.quoted(text))
                .orElse("");
    }
}
