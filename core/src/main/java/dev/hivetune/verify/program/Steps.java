package dev.hivetune.verify.program;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.OrderKey;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.Subquery;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.plan.typed.WindowCall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks and rebuilds typed plans. */
public final class Steps {
    /** Above any number that the typer gives. */
    private static final int FIRST_SPARE_SLOT = 1 << 30;

    private Steps() {}

    static Slot spareSlot(int number, HiveType type) {
        return new Slot(FIRST_SPARE_SLOT + number, "extra", type);
    }

    /** Every step of a query, those of its subqueries and shared queries too, in a fixed order. */
    public static List<Step> all(TypedQuery query) {
        List<Step> steps = new ArrayList<>(List.of(query.result().step()));
        query.subqueries().entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> entry.getKey().id()))
                .forEach(entry -> steps.add(entry.getValue().query().step()));
        query.shared().forEach(shared -> steps.add(shared.step()));
        for (int i = 0; i < steps.size(); i++) {
            steps.addAll(inputs(steps.get(i)));
        }
        return steps;
    }

    public static List<Step> inputs(Step step) {
        List<Step> inputs = new ArrayList<>();
        withInputs(step, input -> {
            inputs.add(input);
            return input;
        });
        return inputs;
    }

    static Step withInputs(Step step, UnaryOperator<Step> change) {
        if (step instanceof Step.Filter filter) {
            return new Step.Filter(change.apply(filter.input()), filter.condition());
        }
        if (step instanceof Step.Extend extend) {
            return new Step.Extend(change.apply(extend.input()), extend.definitions());
        }
        if (step instanceof Step.Aggregate aggregate) {
            return new Step.Aggregate(
                    change.apply(aggregate.input()), aggregate.keys(), aggregate.sets(), aggregate.aggregates());
        }
        if (step instanceof Step.Windows windows) {
            return new Step.Windows(change.apply(windows.input()), windows.calls());
        }
        if (step instanceof Step.Join join) {
            return new Step.Join(join.kind(), change.apply(join.left()), change.apply(join.right()), join.condition());
        }
        if (step instanceof Step.Generate generate) {
            return new Step.Generate(
                    change.apply(generate.input()), generate.rows(), generate.outer(), generate.fields());
        }
        if (step instanceof Step.SetOperation operation) {
            List<QueryOutput> operands = operation.operands().stream()
                    .map(operand -> new QueryOutput(change.apply(operand.step()), operand.columns()))
                    .toList();
            return new Step.SetOperation(operation.kind(), operation.all(), operands, operation.columns());
        }
        return step instanceof Step.Sort sort
                ? new Step.Sort(change.apply(sort.input()), sort.keys(), sort.limit(), sort.offset())
                : step;
    }

    static Subquery withQuery(Subquery subquery, QueryOutput query) {
        if (subquery instanceof Subquery.Any any) {
            return new Subquery.Any(any.subject(), any.comparison(), query);
        }
        return subquery instanceof Subquery.Exists ? new Subquery.Exists(query) : new Subquery.Scalar(query);
    }

    /** The terms that a step itself evaluates. */
    public static List<Term> terms(Step step) {
        if (step instanceof Step.Filter filter) {
            return List.of(filter.condition());
        }
        if (step instanceof Step.Join join) {
            return List.of(join.condition());
        }
        if (step instanceof Step.Extend extend) {
            return List.copyOf(extend.definitions().values());
        }
        if (step instanceof Step.Aggregate aggregate) {
            return Stream.concat(
                            aggregate.keys().stream(),
                            aggregate.aggregates().values().stream().flatMap(call -> call.arguments().stream()))
                    .toList();
        }
        if (step instanceof Step.Windows windows) {
            return windows.calls().values().stream().flatMap(WindowCall::terms).toList();
        }
        if (step instanceof Step.Sort sort) {
            return sort.keys().stream().map(OrderKey::term).toList();
        }
        return step instanceof Step.Generate generate ? List.of(generate.rows()) : List.of();
    }

    /** The slots that a step passes on. */
    static List<Slot> slots(Step step) {
        if (step instanceof Step.Scan scan) {
            return Stream.concat(scan.columns().stream(), scan.partitionKeys().stream())
                    .toList();
        }
        if (step instanceof Step.Values values) {
            return values.columns();
        }
        if (step instanceof Step.Reuse reuse) {
            return reuse.columns();
        }
        if (step instanceof Step.SetOperation operation) {
            return operation.columns();
        }
        if (step instanceof Step.Aggregate aggregate) {
            return Stream.concat(aggregate.keys().stream(), aggregate.aggregates().keySet().stream())
                    .toList();
        }
        if (step instanceof Step.Join join && join.onlyFilters()) {
            return slots(join.left());
        }
        List<Slot> slots = inputs(step).stream()
                .flatMap(input -> slots(input).stream())
                .collect(Collectors.toCollection(ArrayList::new));
        if (step instanceof Step.Extend extend) {
            slots.addAll(extend.definitions().keySet());
        } else if (step instanceof Step.Windows windows) {
            slots.addAll(windows.calls().keySet());
        } else if (step instanceof Step.Generate generate) {
            slots.addAll(generate.fields());
        }
        return slots;
    }
}
