package dev.hivetune.plan.properties;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is sure about the type of a number that is summed. Unlike a {@link RoughType}, it is enough to write SQL by. */
public final class SumTypes {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");
    private static final Set<String> NOT_DECIMAL =
            Set.of("tinyint", "smallint", "int", "bigint", "float", "double", "string");

    /** Hive's versions differ on an average of BIGINT whose sum overflows. */
    private static final Set<String> AVERAGED_BY_SUM = Set.of("tinyint", "smallint", "int", "float", "double");

    private static final Set<String> INTEGER_FUNCTIONS =
            Set.of("count", "datediff", "length", "size", "unix_timestamp", "row_number");
    private static final Set<String> LIKE_THEIR_ARGUMENTS =
            Set.of("abs", "coalesce", "greatest", "least", "max", "min", "nvl", "sum");
    private static final Set<Operator> ARITHMETIC =
            Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE, Operator.NEGATIVE);

    private final BoundStatement statement;
    private final DeclaredTypes declared;
    private final Lazy<RoughTypes> rough;
    private final Map<Column, Boolean> judged = new HashMap<>();

    public SumTypes(BoundStatement statement) {
        this.statement = statement;
        this.rough = new Lazy<>(() -> new RoughTypes(statement));
        this.declared = new DeclaredTypes(statement.bindings());
    }

    /** If so, a sum of its sums has the type of its sum. */
    public boolean isNeverDecimal(Expression written) {
        Expression expression = written.withoutParentheses();
        Optional<Column> column = statement.bindings().column(expression);
        if (column.isPresent()) {
            return isNeverDecimal(column.get());
        } else if (expression instanceof Expression.Literal literal) {
            return literal.kind() == Expression.Literal.Kind.NULL
                    || literal.value().matches("\\d{1,18}[lLsSyY]?");
        } else if (isBuiltIn(expression, INTEGER_FUNCTIONS)) {
            return true;
        }
        boolean followsOperands = isBuiltIn(expression, LIKE_THEIR_ARGUMENTS)
                || (expression instanceof Expression.Operation operation && ARITHMETIC.contains(operation.operator()));
        List<Expression> parts = followsOperands ? expression.children() : Branches.of(expression);
        return parts.isEmpty()
                ? declared.of(expression).filter(NOT_DECIMAL::contains).isPresent()
                : parts.stream().allMatch(this::isNeverDecimal);
    }

    /** The type of its sum, if it is declared a decimal. Each sum adds ten digits. */
    public Optional<String> decimalSumOf(Expression expression) {
        return declared.of(expression)
                .map(DECIMAL::matcher)
                .filter(Matcher::matches)
                .map(type ->
                        "decimal(" + Math.min(38, Integer.parseInt(type.group(1)) + 10) + "," + type.group(2) + ")");
    }

    /** Whether a sum of its sums has the type of its sum, or can be cast to it. */
    public boolean keepsTypeOverPartialSums(Expression expression) {
        return isNeverDecimal(expression) || decimalSumOf(expression).isPresent();
    }

    /** Whether its average is its sum divided by its count, in value and in type. */
    public boolean isAveragedBySum(Expression expression) {
        return declared.of(expression).filter(AVERAGED_BY_SUM::contains).isPresent();
    }

    private boolean isBuiltIn(Expression expression, Set<String> functions) {
        return expression instanceof Expression.Call call
                && functions.contains(call.name())
                && statement.functions().kindOf(call) != Functions.Kind.UNKNOWN;
    }

    private boolean isNeverDecimal(Column column) {
        Boolean known = judged.get(column);
        if (known == null) {
            if (column.origin() instanceof Origin.Computed computed) {
                known = isNeverDecimal(computed.expression());
            } else if (column.origin() instanceof Origin.Passed passed) {
                known = !passed.from().isEmpty() && passed.from().stream().allMatch(this::isNeverDecimal);
            } else {
                // A table that the script has made with a query has no declared types.
                known = declared.of(column).filter(NOT_DECIMAL::contains).isPresent()
                        || rough.get().of(column).equals(RoughType.INT);
            }
            judged.put(column, known);
        }
        return known;
    }
}
