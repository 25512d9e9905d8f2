package dev.hivetune.verify.data;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.HiveType;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plants the rows of one result row at a time, for people to read. Each planting has a number of its own in every cell that no
 * condition decides, so its rows join one another and no others.
 */
final class TestRowPlanter {
    private static final Set<String> BOUNDS = Set.of("<", "<=", ">", ">=", "between");
    private static final Set<String> NULL_GUARDS = Set.of("nvl", "coalesce");

    private static final String TIE = "tie";
    private static final int WITHOUT_PARTNER = 900;

    private final List<InputTable> tables;
    private final Domains domains = new Domains();
    private final ReadableValues readable = new ReadableValues(domains);
    private final Random random = new Random(1);
    private int number;

    TestRowPlanter(List<InputTable> tables, Collection<Circuit> circuits) {
        this.tables = tables;
        circuits.stream().flatMap(Circuit::expressions).forEach(domains::learn);
    }

    /** The next planting gets another number. */
    void advance() {
        number++;
    }

    /** A row that meets every condition, but for one that is to come out as {@code special} says. */
    Database row(Circuit circuit, Optional<Solver.Demand> special) {
        return database(circuit, List.of(solved(circuit, special, Map.of(), 1)));
    }

    /** Rows of one group or one window, which differ in what they can. */
    Database group(Circuit circuit, Optional<Solver.Demand> special, int size) {
        Map<Variable, @Nullable Object> first = solved(circuit, special, Map.of(), 1);
        Map<Variable, @Nullable Object> shared = new HashMap<>();
        Stream.concat(
                        circuit.groupingKeys.stream(),
                        circuit.conditions.stream().map(Circuit.Condition::node).filter(node -> !node.unknown))
                .flatMap(node -> node.variables.stream())
                .forEach(variable -> shared.put(variable, first.get(variable)));
        circuit.switches.forEach(choice -> shared.put(choice, first.get(choice)));
        List<Map<Variable, @Nullable Object>> rows = new ArrayList<>(List.of(first));
        IntStream.range(1, size).forEach(copy -> rows.add(solved(circuit, special, shared, 1 + 100 * copy)));
        return database(circuit, rows);
    }

    /** What no goal asks for: a value exactly on each bound, and a NULL under each guard. */
    static List<Solver.Demand> corners(Circuit circuit) {
        Stream<Solver.Demand> onBounds = Stream.concat(circuit.conditions.stream(), circuit.branches.stream())
                .flatMap(condition -> condition.node().descendants().stream()
                        .filter(node -> BOUNDS.contains(node.function) && !node.unknown)
                        .flatMap(TestRowPlanter::ties)
                        .map(tie -> new Solver.Demand(tie, condition.part(), true)));
        Stream<Solver.Demand> guarded = Node.withDescendants(
                        circuit.expressions().toList())
                .stream()
                .filter(node -> NULL_GUARDS.contains(node.function) && !node.unknown)
                .filter(guard -> guard.variables.stream()
                        .allMatch(variable ->
                                variable instanceof Variable.Cell cell && cell.part.equals(QueryPart.ALWAYS)))
                .map(guard -> new Solver.Demand(isKnown(guard.operands.get(0)), QueryPart.ALWAYS, false));
        return Stream.concat(onBounds, guarded).toList();
    }

    private static Stream<Node> ties(Node bound) {
        List<Node> compared = bound.operands.stream()
                .filter(operand -> !(operand.isConstant() && operand.value(Map.of()) instanceof Boolean))
                .toList();
        return compared.stream()
                .skip(1)
                .map(limit -> new Node(
                        TIE,
                        List.of(compared.get(0), limit),
                        Optional.empty(),
                        (values, both) -> both[0] != null
                                && Objects.equals(
                                        Values.convert(both[0], HiveType.STRING),
                                        Values.convert(both[1], HiveType.STRING))));
    }

    private static Node isKnown(Node value) {
        return new Node("is known", List.of(value), Optional.empty(), (values, operands) -> operands[0] != null);
    }

    private Map<Variable, @Nullable Object> solved(
            Circuit circuit, Optional<Solver.Demand> special, Map<Variable, @Nullable Object> shared, int offset) {
        // The optional sides of outer joins would only add rows that have nothing to do with one condition.
        boolean isSparse = special.isPresent() && random.nextInt(4) > 0;
        Map<Variable, @Nullable Object> values = new HashMap<>();
        circuit.variables().forEach(variable -> values.put(variable, first(variable, number + offset, isSparse)));
        Map<Variable, @Nullable Object> pinned = new HashMap<>(shared);
        special.ifPresent(demand -> pinned.putAll(pinnedFor(demand)));
        values.putAll(pinned);
        // A column of NULLs would show nothing of how it is computed.
        new Solver(values, pinned.keySet(), readable, random)
                .solve(circuit.computed.stream()
                        .filter(node -> node.variables.stream()
                                .allMatch(variable ->
                                        variable instanceof Variable.Cell cell && cell.part.isActive(values)))
                        .map(node -> new Solver.Demand(isKnown(node), QueryPart.ALWAYS, true))
                        .toList());
        new Solver(values, pinned.keySet(), readable, random).solve(demands(circuit, special));
        return values;
    }

    /** The rows that it reads take part. Where a join is to miss, one key gets a value that no other planting has. */
    private Map<Variable, @Nullable Object> pinnedFor(Solver.Demand demand) {
        Map<Variable, @Nullable Object> pinned = new HashMap<>(demand.part().positions());
        List<Variable.Cell> cells = demand.node().variables.stream()
                .filter(Variable.Cell.class::isInstance)
                .map(Variable.Cell.class::cast)
                .toList();
        // Otherwise an outer join may pad them, which is another way to a NULL.
        if (cells.size() == demand.node().variables.size() && random.nextInt(4) > 0) {
            cells.forEach(cell -> pinned.putAll(cell.part.positions()));
        }
        if (Boolean.FALSE.equals(demand.wanted()) && demand.node().function.equals("=") && cells.size() > 1) {
            Variable.Cell key = Values.pick(cells, random);
            Optional.ofNullable(Values.fresh(key.type(), WITHOUT_PARTNER + number))
                    .ifPresent(value -> pinned.put(key, value));
        }
        return pinned;
    }

    /** The condition that the special demand is about is left out. */
    private static List<Solver.Demand> demands(Circuit circuit, Optional<Solver.Demand> special) {
        Predicate<Node> isDecided = condition -> special.map(Solver.Demand::node)
                .filter(own -> own.equals(condition)
                        || (own.function.equals(TIE) && condition.operands.containsAll(own.operands)))
                .isPresent();
        return Stream.concat(
                        circuit.conditions.stream()
                                .filter(condition -> !isDecided.test(condition.node()))
                                .map(condition -> new Solver.Demand(condition.node(), condition.part(), true)),
                        special.stream())
                .toList();
    }

    private @Nullable Object first(Variable variable, int own, boolean isSparse) {
        if (variable instanceof Variable.Cell cell) {
            return domains.isRead(cell.table, cell.column) || !cell.table.allows(cell.column, null)
                    ? readable.first(cell, own, random)
                    : null;
        }
        Variable.Switch choice = (Variable.Switch) variable;
        return !choice.prefersFirst
                ? random.nextInt(choice.positions)
                : isSparse ? Variable.Switch.ABSENT : Variable.Switch.PRESENT;
    }

    private Database database(Circuit circuit, List<Map<Variable, @Nullable Object>> rows) {
        Map<TableName, List<Row>> contents = new HashMap<>();
        rows.forEach(values -> circuit.rows.stream()
                .filter(scanned -> scanned.part().isActive(values))
                .forEach(scanned -> contents.computeIfAbsent(scanned.table().name(), name -> new ArrayList<>())
                        .add(scanned.rowOf(values))));
        contents.replaceAll((name, all) -> all.stream().distinct().toList());
        return new Database(tables, contents);
    }
}
