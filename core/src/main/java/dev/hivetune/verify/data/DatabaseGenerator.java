package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plants a few result rows in each database. The first meets every condition of a query; each further one starts as a
 * copy of an earlier one, so that they share keys and tie, and may be made to fail just one condition.
 */
public final class DatabaseGenerator {
    /** A bound beyond this is not reached: the rows would take longer to load than the search has. */
    private static final int MOST_COPIES = 1100;

    /** Beyond this many scans, fewer rows keep the joins small. */
    private static final int MANY_SCANS = 8;

    private static final List<Integer> AROUND_A_BOUND = List.of(-1, 0, 0, 1, 1, 1);

    /** The other cells are drawn anew each time, and may hide the difference, as a NULL does in a sum. */
    private static final int PLANTINGS_OF_A_WITNESS = 3;

    private final List<InputTable> tables;
    private final Supplier<List<DifferingExpressions.Pair>> differing;
    private final Random random;
    private final Map<Plan, Circuit> circuits;
    private final Domains domains = new Domains();

    public DatabaseGenerator(Program first, Program second, List<InputTable> tables, Random random) {
        List<Program> programs = List.of(first, second);
        this.tables = tables;
        this.random = random;
        this.circuits = Circuit.of(programs, tables);
        circuits.values().stream().flatMap(Circuit::expressions).forEach(domains::learn);
        this.differing = () -> DifferingExpressions.of(circuitsOf(first), circuitsOf(second));
        LongLists.favourOneSided(circuitsOf(first), circuitsOf(second), domains);
        for (InputTable table : tables) {
            programs.forEach(
                    program -> program.partitionsWritten(table.name()).forEach(keys -> learnPartition(table, keys)));
        }
    }

    private List<Circuit> circuitsOf(Program program) {
        return program.plans().stream()
                .map(plan -> requireNonNull(circuits.get(plan)))
                .toList();
    }

    /** So that a partition that is overwritten sometimes had rows. */
    private void learnPartition(InputTable table, List<@Nullable Object> keys) {
        for (int i = 0; i < keys.size(); i++) {
            Object value = keys.get(i);
            domains.learn(table, table.shape().storedColumns() + i, List.of(unused -> value));
        }
    }

    public Database next(Optional<BranchTarget> target) {
        DatabaseBuilder builder = new DatabaseBuilder(tables, domains, random);
        if (!circuits.isEmpty()) {
            Circuit circuit = target.map(wanted -> circuits.get(wanted.plan()))
                    .orElseGet(() -> Values.pick(List.copyOf(circuits.values()), random));
            List<Long> sizes = circuit.sizes.stream()
                    .filter(size -> size > 1 && size <= MOST_COPIES)
                    .toList();
            boolean inBulk = !sizes.isEmpty() && random.nextInt(target.isPresent() ? 2 : 8) == 0;
            int most = target.isPresent() || circuit.rows.size() > MANY_SCANS ? 2 : 4;
            plant(circuit, inBulk ? 1 : 1 + random.nextInt(most), target, builder);
            if (inBulk) {
                builder.multiply(
                        Values.pick(sizes, random).intValue() + Values.pick(AROUND_A_BOUND, random),
                        constrained(circuit));
            } else if (target.isEmpty()) {
                builder.disturb();
            }
        }
        return builder.finish();
    }

    private void plant(Circuit circuit, int count, Optional<BranchTarget> target, DatabaseBuilder builder) {
        List<Variable> variables = circuit.variables();
        Map<Variable, @Nullable Object> values = new HashMap<>();
        for (int planted = 0; planted < count; planted++) {
            double redrawn = planted == 0 ? 1 : random.nextBoolean() ? 0.2 : 0.5;
            variables.stream()
                    .filter(variable -> random.nextDouble() < redrawn)
                    .forEach(variable -> values.put(variable, domains.draw(variable, random)));
            new Solver(values, Set.of(), domains, random)
                    .solve(demands(circuit, planted == count - 1 ? target : Optional.empty(), values));
            builder.addRows(circuit, values);
        }
    }

    /**
     * Databases with the rare values on which the scripts' expressions differ, each in rows that meet the other conditions.
     *
     * @param tries how many values to try on the expressions
     */
    public Stream<Database> withRareValues(int tries) {
        List<Witness> witnesses = new ValueSearch(domains, random).among(differing.get(), tries);
        return Collections.nCopies(PLANTINGS_OF_A_WITNESS, witnesses).stream()
                .flatMap(List::stream)
                .map(this::planted);
    }

    private Database planted(Witness witness) {
        DatabaseBuilder builder = new DatabaseBuilder(tables, domains, random);
        Map<Variable, @Nullable Object> values = new HashMap<>();
        witness.circuit().variables().forEach(variable -> values.put(variable, domains.draw(variable, random)));
        for (Map<Variable, @Nullable Object> pinned : witness.rows()) {
            values.putAll(pinned);
            new Solver(values, pinned.keySet(), domains, random)
                    .solve(witness.circuit().conditions.stream()
                            .map(condition -> new Solver.Demand(condition.node(), condition.part(), true))
                            .toList());
            builder.addRows(witness.circuit(), values);
        }
        return builder.finish();
    }

    private List<Solver.Demand> demands(
            Circuit circuit, Optional<BranchTarget> target, Map<Variable, @Nullable Object> values) {
        List<Circuit.Condition> all = Stream.concat(circuit.conditions.stream(), circuit.branches.stream())
                .toList();
        Optional<Circuit.Condition> special = target.isPresent()
                ? all.stream()
                        .filter(condition -> target.get().isAbout(condition.term()))
                        .findFirst()
                : all.isEmpty() || random.nextInt(5) < 2 ? Optional.empty() : Optional.of(Values.pick(all, random));
        List<Solver.Demand> demands = new ArrayList<>();
        for (Circuit.Condition condition : circuit.conditions) {
            if (special.isEmpty() || !special.get().node().equals(condition.node())) {
                demands.add(new Solver.Demand(condition.node(), condition.part(), true));
            }
        }
        special.ifPresent(condition -> {
            values.putAll(condition.part().positions());
            boolean holds = target.map(BranchTarget::holds)
                    .orElseGet(() -> circuit.branches.contains(condition) && random.nextBoolean());
            demands.add(new Solver.Demand(
                    condition.node(),
                    condition.part(),
                    holds ? Boolean.TRUE : random.nextInt(5) == 0 ? null : Boolean.FALSE));
        });
        return demands;
    }

    /** The columns that copies of a row must share: those of the conditions, and mostly those that make it one group. */
    private BiPredicate<InputTable, Integer> constrained(Circuit circuit) {
        Stream<Node> conditions =
                circuit.conditions.stream().map(Circuit.Condition::node).filter(node -> !node.unknown);
        List<Variable> variables = Stream.concat(
                        conditions, circuit.groupingKeys.stream().filter(key -> random.nextInt(4) > 0))
                .flatMap(node -> node.variables.stream())
                .toList();
        return (table, column) -> variables.stream()
                .anyMatch(variable ->
                        variable instanceof Variable.Cell cell && cell.table.equals(table) && cell.column == column);
    }
}
