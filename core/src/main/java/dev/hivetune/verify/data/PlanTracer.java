package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import dev.hivetune.hive.Evaluator;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.AggregateOperation;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.Subquery;
import dev.hivetune.plan.typed.WindowCall;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds one use of a plan to a circuit. A table that is written once and read twice has two. */
final class PlanTracer {
    private final Circuit circuit;
    private final Plan plan;
    private final Map<Integer, List<Node>> shared = new HashMap<>();
    private final Map<Slot, Node> slots = new HashMap<>();

    PlanTracer(Circuit circuit, Plan plan) {
        this.circuit = circuit;
        this.plan = plan;
    }

    List<Node> columns(QueryOutput selection, QueryPart part) {
        add(selection.step(), part);
        return selection.columns().stream().map(column -> node(column, part)).toList();
    }

    private void add(Step step, QueryPart part) {
        plan.requireGoingOn();
        circuit.mayFoldRows |= step instanceof Step.Aggregate
                || step instanceof Step.Windows
                || (step instanceof Step.SetOperation operation && !operation.all());
        if (step instanceof Step.Scan scan) {
            define(
                    Stream.concat(scan.columns().stream(), scan.partitionKeys().stream())
                            .toList(),
                    circuit.read(plan.read(scan.table()), part));
        } else if (step instanceof Step.Reuse reuse) {
            if (!shared.containsKey(reuse.query())) {
                shared.put(reuse.query(), columns(plan.typed().shared().get(reuse.query()), QueryPart.ALWAYS));
            }
            define(reuse.columns(), requireNonNull(shared.get(reuse.query())));
        } else if (step instanceof Step.Join join) {
            join(join, part);
        } else if (step instanceof Step.SetOperation operation) {
            setOperation(operation, part);
        } else {
            Steps.inputs(step).forEach(input -> add(input, part));
            compute(step, part);
        }
    }

    private void compute(Step step, QueryPart part) {
        if (step instanceof Step.Filter filter) {
            require(filter.condition(), part);
            return;
        }
        if (step instanceof Step.Extend extend) {
            extend.definitions().forEach((slot, term) -> slots.put(slot, node(term, part)));
            return;
        }
        Steps.terms(step).forEach(term -> circuit.computed.add(node(term, part)));
        if (step instanceof Step.Aggregate aggregate) {
            aggregate.keys().forEach(key -> circuit.groupingKeys.add(node(key, part)));
            aggregate.aggregates().forEach((slot, call) -> slots.put(slot, ofOneRow(call, part)));
            aggregate.aggregates().values().stream()
                    .filter(AggregateOperation::distinct)
                    .forEach(call ->
                            call.arguments().forEach(argument -> circuit.distinctValues.add(node(argument, part))));
        } else if (step instanceof Step.Windows windows) {
            windows.calls().values().forEach(call -> addWindow(call, part));
            windows.calls().forEach((slot, call) -> slots.put(slot, ofOneRow(call.function(), part)));
        } else if (step instanceof Step.Sort sort) {
            sort.limit().ifPresent(limit -> circuit.sizes.add(limit + sort.offset()));
        }
    }

    /** A frame, an offset or a number of tiles shows only in a partition with more rows than that. */
    private void addWindow(WindowCall call, QueryPart part) {
        call.partitionBy().forEach(key -> circuit.groupingKeys.add(node(key, part)));
        call.frame().stream()
                .flatMapToLong(frame -> LongStream.concat(frame.start().stream(), frame.end().stream()))
                .forEach(distance -> circuit.sizes.add(Math.abs(distance) + 1));
        call.function().arguments().stream()
                .flatMap(argument -> argument instanceof Term.Constant constant
                        ? Values.asNumber(constant.value()).stream()
                        : Stream.empty())
                .filter(number -> number.intValue() > 1)
                .forEach(number -> circuit.sizes.add(number.longValue() + 1));
    }

    private Node ofOneRow(AggregateOperation call, QueryPart part) {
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

    private void join(Step.Join join, QueryPart part) {
        switch (join.kind()) {
            case INNER, CROSS, LEFT_SEMI -> joined(join, part, part);
            case LEFT, FULL, LEFT_ANTI ->
                joined(join, part, part.when(circuit.newSwitch(2, true), Variable.Switch.PRESENT));
            case RIGHT -> joined(join, part.when(circuit.newSwitch(2, true), Variable.Switch.PRESENT), part);
        }
    }

    private void joined(Step.Join join, QueryPart left, QueryPart right) {
        add(join.left(), left);
        add(join.right(), right);
        require(join.condition(), left.positions().size() > right.positions().size() ? left : right);
    }

    private void setOperation(Step.SetOperation operation, QueryPart part) {
        if (operation.kind() == Query.SetOperation.Kind.UNION) {
            define(
                    operation.columns(),
                    circuit.either(
                            operation.operands().stream()
                                    .<Function<QueryPart, List<Node>>>map(operand -> own -> columns(operand, own))
                                    .toList(),
                            part));
            return;
        }
        List<Node> first = columns(operation.operands().get(0), part);
        for (QueryOutput operand :
                operation.operands().subList(1, operation.operands().size())) {
            QueryPart other = operation.kind() == Query.SetOperation.Kind.EXCEPT
                    ? part.when(circuit.newSwitch(2, false), Variable.Switch.PRESENT)
                    : part;
            List<Node> columns = columns(operand, other);
            for (int i = 0; i < columns.size(); i++) {
                circuit.conditions.add(
                        new Circuit.Condition(operand.columns().get(i), same(first.get(i), columns.get(i)), other));
            }
        }
        circuit.computed.addAll(first);
        define(operation.columns(), first);
    }

    private void require(Term condition, QueryPart part) {
        for (Term conjunct : condition.conjuncts()) {
            Node node = node(conjunct, part);
            circuit.conditions.add(new Circuit.Condition(conjunct, node, part));
            node.descendants().stream()
                    .filter(comparison -> comparison.unknown)
                    .flatMap(comparison -> comparison.operands.stream().filter(Node::isConstant))
                    .forEach(bound -> Values.asNumber(bound.value(Map.of()))
                            .ifPresent(size -> circuit.sizes.add(size.longValue())));
        }
    }

    private void define(List<Slot> columns, List<Node> nodes) {
        IntStream.range(0, columns.size()).forEach(i -> slots.put(columns.get(i), nodes.get(i)));
    }

    private Node node(Term term, QueryPart part) {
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
        Goal.branchPositions(call)
                .forEach(test -> circuit.branches.add(
                        new Circuit.Condition(call.operands().get(test), operands.get(test), part)));
        return new Node(
                call.form() == Term.Form.CAST ? "cast to " + call.type().kind() : call.function(),
                operands,
                Optional.empty(),
                computation(call));
    }

    private Node subquery(Slot slot, Subquery subquery, QueryPart part) {
        if (subquery instanceof Subquery.Scalar) {
            return columns(subquery.query(), part).get(0);
        }
        Variable.Switch found = circuit.newSwitch(2, true);
        QueryPart inner = part.when(found, Variable.Switch.PRESENT);
        List<Node> columns = columns(subquery.query(), inner);
        if (subquery instanceof Subquery.Any any) {
            circuit.conditions.add(new Circuit.Condition(slot, same(node(any.subject(), part), columns.get(0)), inner));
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
        AtomicReference<@Nullable Evaluator> own = new AtomicReference<>();
        return (values, operands) -> {
            plan.requireGoingOn();
            try {
                Evaluator evaluator = own.updateAndGet(known -> known != null
                        ? known
                        : circuit.evaluators.computeIfAbsent(
                                shallow, key -> plan.typed().functions().evaluator(key, inputs)));
                return evaluator.apply(operands);
            } catch (HiveFailure failure) {
                return null;
            }
        };
    }
}
