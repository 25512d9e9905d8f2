package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.Evaluator;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.Aggregation;
import dev.hivetune.plan.typed.Selection;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.Subquery;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.verify.program.Content;
import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Steps;
import dev.hivetune.verify.table.InputTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query as it looks to one row of its result: one row from each scan, and the conditions that those must meet. A
 * group is taken to be of that one row, so its sum is the row's value and its count is unknown.
 */
final class Circuit {
    record Condition(Term term, Node node, Part part) {}

    record ScannedRow(InputTable table, List<Variable.Cell> cells, Part part) {}

    final List<ScannedRow> rows = new ArrayList<>();
    final List<Variable.Switch> switches = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    /** The conditions of IF and CASE, which rows may meet or not. */
    final List<Condition> branches = new ArrayList<>();

    /** Everything that the query computes, to learn from what its columns hold. */
    final List<Node> computed = new ArrayList<>();

    final List<Node> groupingKeys = new ArrayList<>();

    /** Numbers of rows at which the answer may change, from HAVING count(*) > 100 or from LIMIT. */
    final Set<Long> sizes = new TreeSet<>();

    private final Map<TableName, InputTable> tables;
    private final Map<Term, Evaluator> evaluators;

    Circuit(Plan plan, Map<TableName, InputTable> tables, Map<Term, Evaluator> evaluators) {
        this.tables = tables;
        this.evaluators = evaluators;
        computed.addAll(new Instance(plan).columns(plan.typed().result(), Part.ALWAYS));
    }

    private Variable.Switch newSwitch(int positions, boolean prefersFirst) {
        switches.add(new Variable.Switch(positions, prefersFirst));
        return switches.get(switches.size() - 1);
    }

    /** The columns of a content, as a scan of it sees them. One that was written has its writer's conditions too. */
    private List<Node> read(Content content, Part part) {
        if (content.origin() instanceof Content.Input input) {
            InputTable table = requireNonNull(tables.get(input.table()));
            List<Variable.Cell> cells = IntStream.range(0, table.shape().size())
                    .mapToObj(column -> new Variable.Cell(table, column, part))
                    .toList();
            rows.add(new ScannedRow(table, cells, part));
            return cells.stream().map(Node::of).toList();
        }
        if (!(content.origin() instanceof Content.Written write)) {
            return Collections.nCopies(content.shape().size(), Node.UNKNOWN);
        }
        Function<Part, List<Node>> added =
                own -> new Instance(write.plan()).columns(write.plan().typed().result(), own);
        boolean keepsNothing = write.before().origin() instanceof Content.Empty
                || (write.overwrite() && content.shape().partitionKeys() == 0);
        return keepsNothing ? added.apply(part) : either(List.of(added, own -> read(write.before(), own)), part);
    }

    private List<Node> either(List<Function<Part, List<Node>>> alternatives, Part part) {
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

    /** One use of a plan. A table that is written once and read twice has two. */
    private final class Instance {
        private final Plan plan;
        private final Map<Slot, Node> slots = new HashMap<>();

        Instance(Plan plan) {
            this.plan = plan;
        }

        List<Node> columns(Selection selection, Part part) {
            add(selection.step(), part);
            return selection.columns().stream()
                    .map(column -> node(column, part))
                    .toList();
        }

        private void add(Step step, Part part) {
            if (step instanceof Step.Scan scan) {
                define(
                        Stream.concat(scan.columns().stream(), scan.partitionKeys().stream())
                                .toList(),
                        read(plan.read(scan.table()), part));
            } else if (step instanceof Step.Join join) {
                join(join, part);
            } else if (step instanceof Step.SetOperation operation) {
                setOperation(operation, part);
            } else {
                Steps.inputs(step).forEach(input -> add(input, part));
                compute(step, part);
            }
        }

        private void compute(Step step, Part part) {
            if (step instanceof Step.Filter filter) {
                require(filter.condition(), part);
                return;
            }
            if (step instanceof Step.Extend extend) {
                extend.definitions().forEach((slot, term) -> slots.put(slot, node(term, part)));
                return;
            }
            Steps.terms(step).forEach(term -> computed.add(node(term, part)));
            if (step instanceof Step.Aggregate aggregate) {
                aggregate.keys().forEach(key -> groupingKeys.add(node(key, part)));
                aggregate.aggregates().forEach((slot, call) -> slots.put(slot, ofOneRow(call, part)));
            } else if (step instanceof Step.Windows windows) {
                windows.calls().forEach((slot, call) -> slots.put(slot, ofOneRow(call.function(), part)));
            } else if (step instanceof Step.Sort sort) {
                sort.limit().ifPresent(limit -> sizes.add(limit + sort.offset()));
            }
        }

        private Node ofOneRow(Aggregation call, Part part) {
            return switch (call.kind()) {
                case SUM, MIN, MAX, FIRST_VALUE, LAST_VALUE -> {
                    Node argument = node(call.arguments().get(0), part);
                    yield new Node(
                            "aggregate",
                            List.of(argument),
                            Optional.empty(),
                            (values, operands) -> Values.convert(operands[0], call.type()));
                }
                default -> Node.UNKNOWN;
            };
        }

        private void join(Step.Join join, Part part) {
            switch (join.kind()) {
                case INNER, CROSS, LEFT_SEMI -> joined(join, part, part);
                case LEFT, FULL, LEFT_ANTI ->
                    joined(join, part, part.when(newSwitch(2, true), Variable.Switch.PRESENT));
                case RIGHT -> joined(join, part.when(newSwitch(2, true), Variable.Switch.PRESENT), part);
            }
        }

        private void joined(Step.Join join, Part left, Part right) {
            add(join.left(), left);
            add(join.right(), right);
            require(
                    join.condition(),
                    left.positions().size() > right.positions().size() ? left : right);
        }

        private void setOperation(Step.SetOperation operation, Part part) {
            if (operation.kind() == Query.SetOperation.Kind.UNION) {
                define(
                        operation.columns(),
                        either(
                                operation.operands().stream()
                                        .<Function<Part, List<Node>>>map(operand -> own -> columns(operand, own))
                                        .toList(),
                                part));
                return;
            }
            List<Node> first = columns(operation.operands().get(0), part);
            for (Selection operand :
                    operation.operands().subList(1, operation.operands().size())) {
                Part other = operation.kind() == Query.SetOperation.Kind.EXCEPT
                        ? part.when(newSwitch(2, false), Variable.Switch.PRESENT)
                        : part;
                List<Node> columns = columns(operand, other);
                for (int i = 0; i < columns.size(); i++) {
                    conditions.add(new Condition(operand.columns().get(i), same(first.get(i), columns.get(i)), other));
                }
            }
            computed.addAll(first);
            define(operation.columns(), first);
        }

        private void require(Term condition, Part part) {
            for (Term conjunct : Steps.conjuncts(condition)) {
                Node node = node(conjunct, part);
                conditions.add(new Condition(conjunct, node, part));
                node.descendants().stream()
                        .filter(comparison -> comparison.unknown)
                        .flatMap(comparison -> comparison.operands.stream().filter(Node::isConstant))
                        .forEach(bound ->
                                Values.asNumber(bound.value(Map.of())).ifPresent(size -> sizes.add(size.longValue())));
            }
        }

        private void define(List<Slot> columns, List<Node> nodes) {
            IntStream.range(0, columns.size()).forEach(i -> slots.put(columns.get(i), nodes.get(i)));
        }

        private Node node(Term term, Part part) {
            if (term instanceof Term.Constant constant) {
                return Node.constant(constant.value());
            }
            if (term instanceof Slot slot) {
                Subquery subquery = plan.typed().subqueries().get(slot);
                if (subquery != null && !slots.containsKey(slot)) {
                    slots.put(slot, subquery(slot, subquery, part));
                }
                return slots.getOrDefault(slot, Node.UNKNOWN);
            }
            Term.Call call = (Term.Call) term;
            List<Node> operands =
                    call.operands().stream().map(operand -> node(operand, part)).toList();
            for (Term test : Goal.branchConditions(call)) {
                branches.add(new Condition(test, operands.get(call.operands().indexOf(test)), part));
            }
            return new Node(
                    call.form() == Term.Form.CAST ? "cast to " + call.type().kind() : call.function(),
                    operands,
                    Optional.empty(),
                    computation(call));
        }

        private Node subquery(Slot slot, Subquery subquery, Part part) {
            if (subquery instanceof Subquery.Scalar) {
                return columns(subquery.query(), part).get(0);
            }
            Variable.Switch found = newSwitch(2, true);
            Part inner = part.when(found, Variable.Switch.PRESENT);
            List<Node> columns = columns(subquery.query(), inner);
            if (subquery instanceof Subquery.Any any) {
                conditions.add(new Condition(slot, same(node(any.subject(), part), columns.get(0)), inner));
            }
            return Node.choice(found, List.of(Node.constant(true), Node.constant(false)));
        }

        private Node same(Node left, Node right) {
            return new Node(
                    "=",
                    List.of(left, right),
                    Optional.empty(),
                    (values, operands) -> Objects.equals(operands[0], operands[1]));
        }

        /** By Hive's own class. A value on which that fails counts as NULL: the real run will tell. */
        private Node.Computation computation(Term.Call call) {
            List<Slot> inputs = new ArrayList<>();
            Term shallow = call.map(operand -> {
                inputs.add(new Slot(inputs.size(), "operand", operand.type()));
                return operand instanceof Term.Constant ? operand : inputs.get(inputs.size() - 1);
            });
            return (values, operands) -> {
                try {
                    return evaluators
                            .computeIfAbsent(
                                    shallow, key -> plan.typed().functions().evaluator(key, inputs))
                            .apply(operands);
                } catch (HiveFailure failure) {
                    return null;
                }
            };
        }
    }
}
