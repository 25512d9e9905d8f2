package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.hive.TypeRules;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Types a chain of set operations from left to right. Neighbours with one operator and the same types become one step. */
record SetOperationTyper(Typing typing, QueryTyper queries) {
    private record Operator(Query.SetOperation.Kind kind, boolean all) {}

    QueryOutput type(Relation.SetOperation operation) {
        List<Query.SetOperation.Step> steps = operation.syntax().steps();
        List<Operator> operators = operators(steps);
        List<QueryOutput> run =
                new ArrayList<>(List.of(queries.nested(operation.operands().get(0))));
        for (int i = 0; i < steps.size(); i++) {
            QueryOutput right = queries.nested(operation.operands().get(i + 1));
            List<HiveType> before = run.get(0).types();
            List<HiveType> types = commonTypes(before, steps.get(i), right.types());
            for (int column = 0; column < types.size(); column++) {
                typing.noteMix(
                        steps.get(i).operand().span(),
                        List.of(before.get(column), right.types().get(column)));
            }
            if (i == 0 || !operators.get(i).equals(operators.get(i - 1)) || !types.equals(before)) {
                QueryOutput left = i == 0 ? run.get(0) : combined(operators.get(i - 1), run);
                run = new ArrayList<>(List.of(queries.converted(left, types)));
            }
            run.add(queries.converted(right, types));
        }
        return combined(operators.get(steps.size() - 1), run);
    }

    /** A UNION ALL right before a UNION may as well drop duplicates itself, and the two then need no nesting. */
    private static List<Operator> operators(List<Query.SetOperation.Step> steps) {
        Operator distinctUnion = new Operator(Query.SetOperation.Kind.UNION, false);
        Deque<Operator> operators = new ArrayDeque<>();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Query.SetOperation.Step step = steps.get(i);
            boolean absorbed = step.kind() == distinctUnion.kind() && distinctUnion.equals(operators.peek());
            operators.push(absorbed ? distinctUnion : new Operator(step.kind(), step.all()));
        }
        return List.copyOf(operators);
    }

    private QueryOutput combined(Operator operator, List<QueryOutput> operands) {
        List<Slot> columns =
                operands.get(0).columns().stream().map(typing::slotLike).toList();
        return new QueryOutput(
                new Step.SetOperation(operator.kind(), operator.all(), List.copyOf(operands), columns), columns);
    }

    private static List<HiveType> commonTypes(List<HiveType> left, Query.SetOperation.Step step, List<HiveType> right) {
        Span span = step.operand().span();
        if (left.size() != right.size()) {
            throw new Refusal(
                    span, "the sides of " + step.kind() + " have " + left.size() + " and " + right.size() + " columns");
        }
        return IntStream.range(0, left.size())
                .mapToObj(i -> TypeRules.forUnion(left.get(i), right.get(i))
                        .orElseThrow(() -> new Refusal(
                                span,
                                "column " + (i + 1) + " of " + step.kind() + " is " + left.get(i) + " on one side and "
                                        + right.get(i) + " on the other")))
                .toList();
    }
}
