package dev.hivetune.plan.shape;

import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Set;

/**
 * Whether ANSI mode may raise an error for some rows and not for others. Unlike {@link Fallibility}, it leaves out the errors of
 * constants, which no choice of rows avoids.
 */
public record RowErrors(PlanProperties properties) {
    private static final Set<Operator> LOGIC = Set.of(Operator.AND, Operator.OR, Operator.NOT);
    private static final Set<Family> NUMBERS = Set.of(Family.INTEGER, Family.DECIMAL, Family.FLOATING);

    public boolean mayOccurIn(Expression written) {
        Expression expression = written.withoutParentheses();
        if (isConstant(expression)) {
            return false;
        } else if (expression instanceof Expression.Operation operation
                && (LOGIC.contains(operation.operator())
                        || (operation.operator().compares() && castsNoColumnFromText(operation)))) {
            return operation.operands().stream().anyMatch(this::mayOccurIn);
        }
        return new Fallibility(properties).mayFail(expression);
    }

    /** A string constant is cast to the type of what it meets, and a number is only widened. */
    private boolean castsNoColumnFromText(Expression.Operation comparison) {
        List<Expression> operands = comparison.operands();
        return operands.stream().map(this::familyOf).allMatch(NUMBERS::contains)
                || operands.stream()
                        .skip(1)
                        .allMatch(value -> value instanceof Expression.Literal && familyOf(value) == Family.TEXT);
    }

    private Family familyOf(Expression expression) {
        return properties.types().of(expression).family();
    }

    private boolean isConstant(Expression expression) {
        return properties
                        .statement()
                        .bindings()
                        .referencesIn(expression)
                        .findAny()
                        .isEmpty()
                && expression.descendants().noneMatch(Expression.Subquery.class::isInstance);
    }
}
