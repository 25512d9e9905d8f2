package dev.hivetune.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.Result;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the engine says of its real tables and views. */
final class StoredTables {
    private static final String KEYS_HEADING = "# Partition Information";
    private static final Pattern LOCATION = Pattern.compile("(?m)^LOCATION\\s+'([^']*)'");
    private static final Pattern DEPENDENCY = Pattern.compile("\"tablename\":\"([^\"@]+)@([^\"]+)\"");

    private final GuardedEngine engine;
    private final Map<TableName, String> definitions = new HashMap<>();
    private final Map<TableName, ModelledRelation> tables = new HashMap<>();
    private final Map<TableName, Set<TableName>> inputs = new HashMap<>();

    StoredTables(GuardedEngine engine) {
        this.engine = engine;
    }

    ModelledRelation find(TableName name) {
        return tables.computeIfAbsent(name, this::load);
    }

    private ModelledRelation load(TableName name) {
        Result description;
        try {
            description = describe(name);
        } catch (CannotRun e) {
            return new ModelledRelation.Missing(e.reason());
        }
        try {
            return new ModelledRelation.Rows(
                    shape(description), List.of(Layer.of(new Layer.Stored(name), Partition.ALL)));
        } catch (CannotRun e) {
            return new ModelledRelation.Unknown(name + ": " + e.reason());
        }
    }

    boolean hasPartition(TableName name, Partition partition) {
        return engine.ask("SHOW PARTITIONS " + name.quoted() + " " + partition.clause())
                .filter(found -> !found.rows().isEmpty())
                .isPresent();
    }

    TableShape shapeOf(TableName scratch) {
        return shape(describe(scratch));
    }

    private Result describe(TableName name) {
        return engine.query("DESCRIBE " + name.quoted());
    }

    /** DESCRIBE lists all columns, and then under a heading the partition keys once more. */
    private static TableShape shape(Result description) {
        List<TableShape.Field> columns = new ArrayList<>();
        List<TableShape.Field> keys = new ArrayList<>();
        List<TableShape.Field> section = columns;
        for (List<@Nullable String> row : description.rows()) {
            String name = Objects.toString(row.get(0), "").strip();
            String type = Objects.toString(row.get(1), "").strip();
            if (name.equals(KEYS_HEADING)) {
                section = keys;
            } else if (name.startsWith("# Partition")) {
                throw new CannotRun("it is partitioned by transforms, which a scratch table cannot stand in for");
            } else if (!name.isEmpty() && !type.isEmpty() && !name.equals("# col_name")) {
                section.add(TableShape.Field.of(name, type));
            }
        }
        columns.removeAll(keys);
        return new TableShape(List.copyOf(columns), List.copyOf(keys));
    }

    /** Empty for a view. */
    Optional<String> location(TableName name) {
        return LOCATION.matcher(definition(name))
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    private String definition(TableName name) {
        return definitions.computeIfAbsent(
                name,
                key -> String.join(
                        "\n", engine.query("SHOW CREATE TABLE " + key.quoted()).lines()));
    }

    /** The tables and views that a view reads, however indirectly. Empty for a table. */
    Set<TableName> inputsOf(TableName name, State state) {
        Set<TableName> known = inputs.get(name);
        if (known == null) {
            String definition = definition(name);
            known = definition.startsWith("CREATE VIEW")
                    ? dependencies(name.quoted()).orElseGet(() -> read(definition, state.using(name.database())))
                    : Set.of();
            inputs.put(name, known);
        }
        return known;
    }

    /** Hive cuts each line of a view's text at its first tab, so the text is no guide there. */
    private Optional<Set<TableName>> dependencies(String view) {
        Result plan = engine.query("EXPLAIN DEPENDENCY SELECT * FROM " + view);
        return Optional.of(DEPENDENCY
                        .matcher(String.join("", plan.lines()))
                        .results()
                        .map(found -> new TableName(found.group(1), found.group(2)))
                        .collect(toSet()))
                .filter(found -> !found.isEmpty());
    }

    private Set<TableName> read(String definition, State state) {
        Parsed view = Parsed.of(definition);
        if (!(view.statement() instanceof Statement.CreateView)) {
            throw new CannotRun("it reads a view whose definition does not parse");
        }
        return view.scans(state).stream()
                .flatMap(scan -> Stream.concat(Stream.of(scan.name()), inputsOf(scan.name(), state).stream()))
                .collect(toSet());
    }
}
