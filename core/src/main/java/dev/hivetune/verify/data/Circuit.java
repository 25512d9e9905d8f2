package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.Evaluator;
import dev.hivetune.hive.Term;
import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.TableContent;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query as it looks to one row of its result: one row from each scan, and the conditions that those must meet. A
 * group is taken to be of that one row, so its sum is the row's value and its count is unknown.
 */
final class Circuit {
    /** Writes that each read the last one twice double at every step. Past this many, a table's uses share one row. */
    private static final int MOST_WRITES_APART = 32;

    /** Past this many, what a table holds is taken to be unknown. Each write has a circuit of its own too. */
    private static final int MOST_WRITES = 100;

    record Condition(Term term, Node node, QueryPart part) {}

    record ScannedRow(InputTable table, List<Variable.Cell> cells, QueryPart part) {
        Row rowOf(Map<Variable, @Nullable Object> values) {
            List<@Nullable Object> row = new ArrayList<>();
            cells.forEach(cell -> row.add(values.get(cell)));
            return new Row(row);
        }
    }

    final List<ScannedRow> rows = new ArrayList<>();
    final List<Variable.Switch> switches = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    /** The conditions of IF and CASE, which rows may meet or not. */
    final List<Condition> branches = new ArrayList<>();

    /** Everything that the query computes, to learn from what its columns hold. */
    final List<Node> computed = new ArrayList<>();

    final List<Node> groupingKeys = new ArrayList<>();

    /** The arguments of distinct aggregates. */
    final List<Node> distinctValues = new ArrayList<>();

    /** Numbers of rows at which the answer may change, from HAVING count(*) > 100, from LIMIT or from a window's frame. */
    final Set<Long> sizes = new TreeSet<>();

    /** Whether it groups, deduplicates or has a window, so that rows meet one another. */
    boolean mayFoldRows;

    final Map<Term, Evaluator> evaluators;
    private final Map<TableName, InputTable> tables;
    private final Map<TableContent, List<Node>> traced = new HashMap<>();
    private int writes;

    private Circuit(Plan plan, Map<TableName, InputTable> tables, Map<Term, Evaluator> evaluators) {
        this.tables = tables;
        this.evaluators = evaluators;
        computed.addAll(new PlanTracer(this, plan).columns(plan.typed().result(), QueryPart.ALWAYS));
    }

    /** One for each query, in their order. They share their evaluators, which take long to make. */
    static Map<Plan, Circuit> of(List<Program> programs, List<InputTable> tables) {
        Map<TableName, InputTable> byName = tables.stream().collect(Collectors.toMap(InputTable::name, table -> table));
        Map<Term, Evaluator> evaluators = new HashMap<>();
        Map<Plan, Circuit> circuits = new LinkedHashMap<>();
        programs.forEach(program ->
                program.plans().forEach(plan -> circuits.put(plan, new Circuit(plan, byName, evaluators))));
        return circuits;
    }

    Stream<Node> expressions() {
        return Stream.concat(computed.stream(), conditions.stream().map(Condition::node));
    }

    List<Variable> variables() {
        return Stream.<Variable>concat(switches.stream(), rows.stream().flatMap(row -> row.cells().stream()))
                .toList();
    }

    Variable.Switch newSwitch(int positions, boolean prefersFirst) {
        switches.add(new Variable.Switch(positions, prefersFirst));
        return switches.get(switches.size() - 1);
    }

    /** The columns of a content, as a scan of it sees them. One that was written has its writer's conditions too. */
    List<Node> read(TableContent content, QueryPart part) {
        if (content.origin() instanceof TableContent.Input input) {
            InputTable table = requireNonNull(tables.get(input.table()));
            List<Variable.Cell> cells = IntStream.range(0, table.shape().size())
                    .mapToObj(column -> new Variable.Cell(table, column, part))
                    .toList();
            rows.add(new ScannedRow(table, cells, part));
            return cells.stream().map(Node::of).toList();
        }
        if (writes > MOST_WRITES_APART && traced.containsKey(content)) {
            return traced.get(content);
        }
        if (!(content.origin() instanceof TableContent.Written write) || ++writes > MOST_WRITES) {
            return Collections.nCopies(content.shape().size(), Node.UNKNOWN);
        }
        Function<QueryPart, List<Node>> added = own ->
                new PlanTracer(this, write.plan()).columns(write.plan().typed().result(), own);
        boolean keepsNothing = write.before().origin() instanceof TableContent.Empty
                || (write.overwrite() && content.shape().partitionKeys() == 0);
        List<Node> columns =
                keepsNothing ? added.apply(part) : either(List.of(added, own -> read(write.before(), own)), part);
        traced.put(content, columns);
        return columns;
    }

    List<Node> either(List<Function<QueryPart, List<Node>>> alternatives, QueryPart part) {
        Variable.Switch choice = newSwitch(alternatives.size(), false);
        List<List<Node>> built = IntStream.range(0, alternatives.size())
                .mapToObj(i -> alternatives.get(i).apply(part.when(choice, i)))
                .toList();
        return IntStream.range(0, built.get(0).size())
                .mapToObj(column -> Node.choice(
                        choice,
                        built.stream().map(columns -> columns.get(column)).toList()))
                .toList();
    }
}
