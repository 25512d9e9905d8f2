package dev.hivetune.verify.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableKeys;
import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The input tables that the two scripts turn out to need. Both get the same ones. */
public final class Inputs {
    private static final RowType ANY_SHAPE = new RowType(List.of("value"), List.of(HiveType.STRING), 0);

    private final Schema schema;
    private final Map<TableName, Table> inferred;
    private final Map<TableName, RowType> shapes = new LinkedHashMap<>();
    private final Set<TableName> existing = new LinkedHashSet<>();
    private final Map<TableName, List<Constraint>> constraints;

    public Inputs(Schema schema, Map<TableName, Table> inferred) {
        this.schema = schema;
        this.inferred = inferred;
        this.constraints = new HashMap<>(schema.constraints());
    }

    /** A session that knows the schema's tables, and the inferred ones. */
    public Catalog newSession() {
        Catalog known = schema.catalog();
        return known.withTables(name -> inferred.getOrDefault(name, known.find(name)));
    }

    /** Makes a table an input, and returns the shape that it was first given. */
    public RowType require(TableName name, RowType shape) {
        if (shapes.putIfAbsent(name, shape) == null) {
            foreignKeys(name)
                    .forEach(key -> parentOf(name, key)
                            .ifPresent(parent ->
                                    require(parent, RowType.of(schema.catalog().find(parent)))));
        }
        return shapes.getOrDefault(name, shape);
    }

    /** Makes a table an input even if nothing reads it, and so nothing tells its shape. */
    public void exists(TableName name) {
        existing.add(name);
    }

    public boolean isDeclared(TableName name) {
        return !schema.catalog().find(name).equals(Table.UNKNOWN);
    }

    /** For a table that a script itself declares. */
    public void constrain(TableName name, List<Constraint> declared) {
        constraints.putIfAbsent(name, declared);
    }

    public List<InputTable> tables() {
        return Stream.concat(shapes.keySet().stream(), existing.stream())
                .distinct()
                .map(name -> table(name, shapes.getOrDefault(name, ANY_SHAPE)))
                .toList();
    }

    public Optional<String> inferenceNote() {
        List<String> tables = shapes.keySet().stream()
                .filter(inferred::containsKey)
                .map(name -> name + " " + describe(requireNonNull(shapes.get(name))))
                .toList();
        return tables.isEmpty()
                ? Optional.empty()
                : Optional.of("with no DDL, the schema was inferred: " + String.join("; ", tables));
    }

    private static String describe(RowType shape) {
        return IntStream.range(0, shape.size())
                .mapToObj(i -> shape.name(i) + " " + shape.type(i))
                .collect(joining(", ", "(", ")"));
    }

    private InputTable table(TableName name, RowType shape) {
        Set<Integer> notNull = new HashSet<>();
        List<List<Integer>> uniqueKeys = new ArrayList<>();
        List<InputTable.ForeignKey> foreignKeys = new ArrayList<>();
        for (Constraint constraint : constraints.getOrDefault(name, List.of())) {
            if (constraint instanceof Constraint.NotNull rule) {
                positions(shape, List.of(rule.column())).ifPresent(notNull::addAll);
            } else if (constraint instanceof Constraint.Key key) {
                positions(shape, key.columns()).ifPresent(uniqueKeys::add);
                positions(shape, key.columns()).filter(columns -> key.primary()).ifPresent(notNull::addAll);
            } else if (constraint instanceof Constraint.ForeignKey key) {
                foreignKey(name, shape, key).ifPresent(foreignKeys::add);
            }
        }
        for (TableKeys.ReliedKey key : schema.catalog().find(name).keys().relied()) {
            Optional<List<Integer>> columns =
                    positions(shape, key.columns().stream().map(Name::unwritten).toList());
            columns.filter(own -> !uniqueKeys.contains(own)).ifPresent(uniqueKeys::add);
            columns.filter(own -> key.primary()).ifPresent(notNull::addAll);
        }
        return new InputTable(name, shape, Set.copyOf(notNull), List.copyOf(uniqueKeys), List.copyOf(foreignKeys));
    }

    private Optional<InputTable.ForeignKey> foreignKey(TableName child, RowType shape, Constraint.ForeignKey key) {
        TableName parent = schema.catalog().resolve(key.table(), child.database());
        return Optional.ofNullable(shapes.get(parent))
                .flatMap(parentShape -> positions(parentShape, key.referenced()))
                .flatMap(referenced ->
                        positions(shape, key.columns()).map(own -> new InputTable.ForeignKey(own, parent, referenced)));
    }

    private Stream<Constraint.ForeignKey> foreignKeys(TableName name) {
        return constraints.getOrDefault(name, List.of()).stream()
                .filter(Constraint.ForeignKey.class::isInstance)
                .map(Constraint.ForeignKey.class::cast);
    }

    private Optional<TableName> parentOf(TableName child, Constraint.ForeignKey key) {
        return Optional.of(schema.catalog().resolve(key.table(), child.database()))
                .filter(parent -> SchemaInference.isComplete(schema.catalog().find(parent)));
    }

    /** Empty if a column has been dropped or renamed since. */
    private static Optional<List<Integer>> positions(RowType shape, List<Name> columns) {
        return Optional.of(columns.stream()
                        .map(column -> shape.names().indexOf(column.key()))
                        .toList())
                .filter(found -> !found.contains(-1));
    }
}
