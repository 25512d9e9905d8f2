package dev.hivetune.verify.table;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each table without DDL the columns that the scripts mention, with types that suit how they are used. */
public final class SchemaInference {
    /** A column or the result of a user-defined function, or a field at any depth inside it. */
    private record Place(TableName table, String column, List<String> fields) {
        static final TableName FUNCTIONS = new TableName("", "");

        static Place resultOf(String function) {
            return new Place(FUNCTIONS, function);
        }

        Place(TableName table, String column) {
            this(table, column, List.of());
        }

        Place field(String name) {
            return new Place(
                    table,
                    column,
                    Stream.concat(fields.stream(), Stream.of(name)).toList());
        }
    }

    /**
     * One search for the places that an expression's value comes from.
     *
     * @param guesses whether to choose a table for a name that several may have
     * @param seen the ways through CTEs that are each read twice double at every level
     */
    private record Trace(Relation user, BoundStatement statement, boolean guesses, Set<Column> seen) {}

    private final Map<TableName, Table> incomplete = new LinkedHashMap<>();
    private final Map<Place, TypeHint> usages = new LinkedHashMap<>();
    private final Map<Place, Set<String>> fields = new HashMap<>();
    private final List<List<Place>> equalities = new ArrayList<>();

    /** A table made by CREATE TABLE AS SELECT * has whatever columns the table that it copies turns out to have. */
    private final Map<TableName, TableName> copies = new HashMap<>();

    private final Map<Place, Set<String>> mapKeys = new HashMap<>();

    private final WrittenColumns written;

    private SchemaInference(WrittenColumns written) {
        this.written = written;
    }

    public static Map<TableName, Table> infer(List<Script> scripts, Schema schema, AssumedTypes typing) {
        List<BoundStatement> statements = bind(scripts, schema);
        return openScans(statements.stream().flatMap(statement -> statement.relations().stream()))
                        .isEmpty()
                ? Map.of()
                : of(statements, schema).tables(typing);
    }

    static List<BoundStatement> bind(List<Script> scripts, Schema schema) {
        Catalog known = schema.catalog();
        return scripts.stream()
                .flatMap(script -> Binder.bind(script, known.withTables(known::find)).stream())
                .toList();
    }

    static SchemaInference of(List<BoundStatement> statements, Schema schema) {
        SchemaInference inference = new SchemaInference(new WrittenColumns(statements, schema.catalog()));
        // A name whose table is not clear goes where the clear names have put one, so those come first.
        for (boolean guess : List.of(false, true)) {
            statements.forEach(statement -> inference.read(statement, schema.catalog(), guess));
        }

        return inference;
    }

    /** The fields that are taken of a user-defined function's result. */
    Set<String> fieldsOf(String function) {
        return fields.getOrDefault(Place.resultOf(function), Set.of());
    }

    /** The literal keys that are looked up in it. */
    Set<String> keysOf(String function) {
        return mapKeys.getOrDefault(Place.resultOf(function), Set.of());
    }

    TypeHint hintOf(String function, List<String> path) {
        return usages.getOrDefault(new Place(Place.FUNCTIONS, function, path), TypeHint.ANY);
    }

    public static boolean isComplete(Table table) {
        return !table.open()
                && table.view().isEmpty()
                && table.columns().stream().allMatch(column -> column.type().isPresent());
    }

    private void read(BoundStatement statement, Catalog known, boolean guess) {
        List<Relation> relations = statement.relations();
        List<Relation.Scan> scans = openScans(relations.stream());
        scans.forEach(scan -> incomplete.putIfAbsent(scan.name(), scan.table()));
        if (statement.syntax() instanceof Statement.CreateTable create && !scans.isEmpty()) {
            copies.put(known.resolve(create.name()), scans.get(0).name());
        }
        for (Relation relation : relations) {
            Function<Expression, List<Place>> places =
                    expression -> placesOf(expression, new Trace(relation, statement, guess, new HashSet<>()))
                            .toList();
            conditionsOf(relation).forEach(condition -> use(places.apply(condition), TypeHint.CONDITION));
            relation.expressions().stream()
                    .flatMap(Expression::descendants)
                    .forEach(part -> read(part, statement.functions(), places));
            if (relation instanceof Relation.Join join) {
                join.syntax()
                        .using()
                        .forEach(key -> use(
                                openScans(join.descendants().stream()).stream()
                                        .map(scan -> new Place(scan.name(), key.key()))
                                        .toList(),
                                TypeHint.ANY));
            } else if (relation instanceof Relation.Lateral lateral
                    && lateral.syntax().function().name().equals("explode")
                    && lateral.syntax().columns().size() == 2) {
                lateral.syntax().function().arguments().forEach(argument -> use(places.apply(argument), TypeHint.MAP));
            } else if (relation instanceof Relation.SetOperation operation) {
                readOperands(operation, statement, guess);
            } else if (relation instanceof Relation.Scan scan) {
                scan.syntax()
                        .sample()
                        .flatMap(FromItem.Sample::bucket)
                        .ifPresent(bucket -> bucket.on().forEach(key -> use(places.apply(key), TypeHint.ANY)));
            }
        }
    }

    /** Hive does not unite a string with a number. */
    private void readOperands(Relation.SetOperation operation, BoundStatement statement, boolean guess) {
        List<Relation.Result> operands = operation.operands().stream()
                .filter(operand -> !operand.columns().isOpen())
                .toList();
        int width = operands.stream()
                .mapToInt(operand -> operand.columns().known().size())
                .min()
                .orElse(0);
        for (int position = 0; position < width; position++) {
            List<Place> united = new ArrayList<>();
            TypeHint hint = TypeHint.ANY;
            for (Relation.Result operand : operands) {
                Column column = operand.columns().known().get(position);
                placesOf(column, new Trace(operand, statement, guess, new HashSet<>()))
                        .forEach(united::add);
                if (column.origin() instanceof Origin.Computed computed && TypeHint.isNumber(computed.expression())) {
                    hint = TypeHint.NUMBER;
                }
            }
            use(united, hint);
            equalities.add(united);
        }
    }

    private void read(Expression expression, Functions functions, Function<Expression, List<Place>> places) {
        use(places.apply(expression), TypeHint.ANY);
        TypeHint.ofChildren(expression, functions, (child, usage) -> use(child, usage, places));
        if (expression instanceof Expression.Field field) {
            places.apply(field.base())
                    .forEach(place -> fields.computeIfAbsent(place, key -> new LinkedHashSet<>())
                            .add(field.name().key()));
        } else if (expression instanceof Expression.Operation operation
                && operation.operator() == Operator.INDEX
                && operation.operands().get(1) instanceof Expression.Literal key
                && key.kind() == Expression.Literal.Kind.STRING) {
            places.apply(operation.operands().get(0))
                    .forEach(place -> mapKeys.computeIfAbsent(place, first -> new LinkedHashSet<>())
                            .add(key.value()));
        } else if (expression instanceof Expression.Operation operation && operation.operator() == Operator.EQUAL) {
            equalities.add(operation.operands().stream()
                    .flatMap(operand -> places.apply(operand).stream())
                    .toList());
        }
    }

    private void use(Expression expression, TypeHint usage, Function<Expression, List<Place>> places) {
        use(places.apply(expression), usage);
        if (usage.isStrict()) {
            TypeHint.alternativesOf(expression).forEach(alternative -> use(alternative, usage, places));
        }
    }

    private void use(List<Place> places, TypeHint usage) {
        for (Place place : places) {
            usages.merge(place, usage, BinaryOperator.maxBy(Comparator.naturalOrder()));
            TableName copied = copies.get(place.table());
            if (copied != null
                    && incomplete.getOrDefault(place.table(), Table.UNKNOWN).columns().stream()
                            .noneMatch(column -> column.name().equals(place.column()))) {
                usages.merge(new Place(copied, place.column()), usage, BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
        }
    }

    private Stream<Place> placesOf(Expression expression, Trace trace) {
        Optional<Column> column = trace.statement().bindings().column(expression);
        if (column.isEmpty() && expression instanceof Expression.Field field) {
            return placesOf(field.base(), trace)
                    .map(place -> place.field(field.name().key()));
        }
        if (expression instanceof Expression.Call call
                && trace.statement().functions().kindOf(call) == Functions.Kind.UNKNOWN) {
            return Stream.of(Place.resultOf(call.name()));
        }
        return expression instanceof Expression.Parenthesized outer
                ? placesOf(outer.inner(), trace)
                : column.stream().flatMap(found -> placesOf(found, trace));
    }

    private Stream<Place> placesOf(Column column, Trace trace) {
        if (column.origin() instanceof Origin.Stored stored) {
            return Stream.of(new Place(stored.table(), column.name()));
        }
        if (!trace.seen().add(column)) {
            return Stream.empty();
        }
        if (column.origin() instanceof Origin.Passed passed) {
            return passed.from().stream().flatMap(from -> placesOf(from, trace));
        }
        if (column.origin() instanceof Origin.Computed computed) {
            return placesOf(computed.expression(), trace);
        }
        return trace.guesses() && !column.name().contains("__") ? guess(column, trace) : Stream.empty();
    }

    /** The first table of FROM is the likeliest. A subquery hides its tables from a name that is written outside it. */
    private Stream<Place> guess(Column column, Trace trace) {
        List<Relation> below = trace.user().descendants();
        if (below.stream().anyMatch(relation -> generates(relation, column))) {
            return Stream.empty();
        }
        List<Relation.Scan> visible = trace.seen().size() > 1
                ? List.of()
                : openScans(Relation.withDescendants(
                        List.of(trace.user()),
                        relation -> !(relation instanceof Relation.Nested nested)
                                || nested.columns().isOpen())
                        .stream());
        List<Place> candidates = (visible.isEmpty() ? openScans(below.stream()) : visible)
                .stream()
                        .sorted(Comparator.comparingInt(
                                scan -> scan.syntax().span().start()))
                        .map(scan -> new Place(scan.name(), column.name()))
                        .toList();
        return candidates.stream()
                .filter(usages::containsKey)
                .findFirst()
                .or(() -> candidates.stream().findFirst())
                .stream();
    }

    private static boolean generates(Relation relation, Column column) {
        return (relation instanceof Relation.Lateral lateral
                        && lateral.generated().known().contains(column))
                || (relation instanceof Relation.Result result
                        && result.columns().known().contains(column));
    }

    private static Stream<Expression> conditionsOf(Relation relation) {
        if (relation instanceof Relation.Block block) {
            return block.syntax().where().stream().map(Select.Condition::expression);
        }
        return relation instanceof Relation.Join join ? join.syntax().on().stream() : Stream.empty();
    }

    private static List<Relation.Scan> openScans(Stream<Relation> relations) {
        return relations
                .filter(Relation.Scan.class::isInstance)
                .map(Relation.Scan.class::cast)
                .filter(scan -> !isComplete(scan.table()))
                .toList();
    }

    private Map<TableName, Table> tables(AssumedTypes typing) {
        for (List<Place> equal : equalities) {
            use(
                    equal,
                    equal.stream()
                            .map(place -> usages.getOrDefault(place, TypeHint.ANY))
                            .max(Comparator.naturalOrder())
                            .orElse(TypeHint.ANY));
        }
        Map<TableName, List<Place>> mentioned = usages.keySet().stream().collect(Collectors.groupingBy(Place::table));
        Map<TableName, Table> tables = new LinkedHashMap<>();
        incomplete.forEach((name, table) ->
                tables.put(name, completed(name, table, mentioned.getOrDefault(name, List.of()), typing)));
        return tables;
    }

    private Table completed(TableName name, Table table, List<Place> mentioned, AssumedTypes typing) {
        Map<String, Optional<String>> types = new LinkedHashMap<>();
        table.columns().forEach(column -> types.put(column.name(), column.type()));
        List<Table.Attribute> keys = table.partitionColumns();
        if (table.equals(Table.UNKNOWN)) {
            keys = written.partitionKeysOf(name).stream()
                    .map(key -> new Table.Attribute(key, Optional.of(typeOf(new Place(name, key), typing))))
                    .toList();
        }
        if (table.open()) {
            Set<String> names =
                    mentioned.stream().map(Place::column).collect(Collectors.toCollection(LinkedHashSet::new));
            keys.forEach(key -> names.remove(key.name()));
            (table.equals(Table.UNKNOWN) ? written.storedColumnsOf(name, names) : names)
                    .forEach(column -> types.putIfAbsent(column, Optional.empty()));
        }
        if (types.isEmpty()) {
            types.put("value", Optional.empty());
        }
        List<Table.Attribute> columns = types.entrySet().stream()
                .map(column -> new Table.Attribute(
                        column.getKey(),
                        column.getValue().or(() -> Optional.of(typeOf(new Place(name, column.getKey()), typing)))))
                .toList();
        return new Table(columns, keys, false, Optional.empty());
    }

    private String typeOf(Place place, AssumedTypes typing) {
        Set<String> names = fields.get(place);
        return names != null
                ? names.stream()
                        .map(name -> name + ":" + typeOf(place.field(name), typing))
                        .collect(joining(",", "struct<", ">"))
                : typing.of(usages.getOrDefault(place, TypeHint.ANY));
    }
}
