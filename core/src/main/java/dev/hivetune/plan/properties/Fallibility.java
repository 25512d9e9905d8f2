package dev.hivetune.plan.properties;

import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Whether an expression may raise an error for some row in ANSI mode, as a cast, an overflow or a division by zero does.
 * In doubt, it may.
 */
public record Fallibility(PlanProperties properties) {
    private static final Set<Operator> LOGIC =
            Set.of(Operator.AND, Operator.OR, Operator.NOT, Operator.IS_NULL, Operator.LIKE);
    private static final Set<Operator> ARITHMETIC = Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY);

    /** The sum and the product of two such values fit into the 38 digits of the widest decimal. */
    private static final Pattern NARROW_DECIMAL = Pattern.compile("decimal(\\((\\d|1[0-8])(,\\d+)?\\))?");

    private static final Set<String> TOTAL_FUNCTIONS =
            Set.of("concat", "isnotnull", "isnull", "length", "lower", "trim", "upper");

    /** Spark puts a subquery's expressions in the place of its columns, so those count too. */
    public boolean mayFail(Expression expression) {
        return new Lineage(properties.statement().bindings())
                .withDefinitions(List.of(expression))
                .anyMatch(this::mayFailItself);
    }

    /** Without the expressions that compute its columns. */
    public boolean mayFailItself(Expression expression) {
        return !expression.descendants().allMatch(this::isTotal);
    }

    private boolean isTotal(Expression written) {
        Expression part = written.withoutParentheses();
        if (part instanceof Expression.Operation operation) {
            return LOGIC.contains(operation.operator())
                    || (operation.operator().compares() && needNoCast(part.children()))
                    || (ARITHMETIC.contains(operation.operator()) && cannotOverflow(part.children()));
        } else if (part instanceof Expression.Case choice) {
            return choice.operand().isEmpty() && needNoCast(Branches.of(part));
        } else if (part instanceof Expression.Call call) {
            return switch (call.name()) {
                case "if" -> needNoCast(Branches.of(part));
                case "coalesce", "nvl" -> needNoCast(call.arguments());
                default -> TOTAL_FUNCTIONS.contains(call.name());
            };
        }
        return part instanceof Expression.Identifier
                || part instanceof Expression.Field
                || part instanceof Expression.Literal;
    }

    private boolean cannotOverflow(List<Expression> operands) {
        return operands.stream()
                        .allMatch(operand -> properties.types().of(operand).is(RoughType.Family.FLOATING))
                || (operands.size() == 2 && operands.stream().allMatch(this::isNarrowDecimal));
    }

    private boolean isNarrowDecimal(Expression value) {
        return new Lineage(properties.statement().bindings())
                .root(value)
                .flatMap(column -> column.origin() instanceof Origin.Stored stored ? stored.type() : Optional.empty())
                .filter(NARROW_DECIMAL.asMatchPredicate())
                .isPresent();
    }

    /** A string that meets a number or a date is cast to it. */
    private boolean needNoCast(List<Expression> values) {
        List<RoughType.Family> families = values.stream()
                .map(value -> properties.types().of(value).family())
                .filter(family -> family != RoughType.Family.NULL)
                .toList();
        return families.size() < 2
                || (Set.copyOf(families).size() == 1 && !families.contains(RoughType.Family.UNKNOWN));
    }
}
