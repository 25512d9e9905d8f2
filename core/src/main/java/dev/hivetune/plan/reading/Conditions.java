package dev.hivetune.plan.reading;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The logic of WHERE and ON clauses. */
public final class Conditions {

    private static final Set<String> NULL_PRESERVING = Set.of(
            "abs",
            "concat",
            "date_add",
            "date_format",
            "date_sub",
            "datediff",
            "day",
            "from_unixtime",
            "length",
            "lower",
            "month",
            "round",
            "substr",
            "substring",
            "to_date",
            "trim",
            "unix_timestamp",
            "upper",
            "year");

    private Conditions() {}

    /** The parts of a clause that AND joins, without their parentheses. */
    public static List<Expression> of(Optional<Select.Condition> clause) {
        return clause.map(written -> conjuncts(written.expression())).orElse(List.of());
    }

    public static List<Expression> ofWhere(Select select) {
        return of(select.where());
    }

    /** With their parentheses, and not looking into those, so that a rewrite can cut one out together with an AND. */
    public static List<Expression> outermostOfWhere(Select select) {
        return select.where()
                .map(Select.Condition::expression)
                .map(whole -> whole instanceof Expression.Parenthesized
                        ? List.of(whole)
                        : operands(whole, Operator.AND).orElse(List.of(whole)))
                .orElse(List.of());
    }

    /** The WHERE conjuncts of every block that a relation is or reads. */
    public static Stream<Expression> ofEveryWhere(Relation relation) {
        return Blocks.in(relation).flatMap(block -> ofWhere(block.syntax()).stream());
    }

    /** Those of a block's joins, then those of its WHERE. */
    public static List<Expression> ofWhereAndOn(Relation.Block block) {
        List<Expression> conditions = new ArrayList<>();
        FromClause.joins(block).forEach(join -> conditions.addAll(ofOn(join)));
        conditions.addAll(ofWhere(block.syntax()));
        return conditions;
    }

    /** With those of its HAVING. */
    public static List<Expression> ofAllClauses(Relation.Block block) {
        List<Expression> conditions = new ArrayList<>(ofWhereAndOn(block));
        conditions.addAll(of(block.syntax().having()));
        return conditions;
    }

    /** The conditions of some blocks, except those of the blocks that a relation is or reads. */
    public static Stream<Expression> outside(Relation relation, List<Relation.Block> blocks) {
        Set<Span> inside =
                Blocks.in(relation).map(block -> block.syntax().span()).collect(toSet());
        return blocks.stream()
                .filter(block -> !inside.contains(block.syntax().span()))
                .flatMap(block -> ofAllClauses(block).stream());
    }

    public static List<Expression> ofOn(Relation.Join join) {
        return join.syntax().on().map(Conditions::conjuncts).orElse(List.of());
    }

    /** With their parentheses, for a rewrite that adds text beside one. */
    public static List<Expression> writtenInOn(Relation.Join join) {
        return join.syntax().on().stream().flatMap(Conditions::written).toList();
    }

    public static boolean is(Expression expression, Operator operator) {
        return operands(expression, operator).isPresent();
    }

    /** Empty if the expression is not that operation. */
    public static Optional<List<Expression>> operands(Expression expression, Operator operator) {
        return expression.withoutParentheses() instanceof Expression.Operation operation
                        && operation.operator() == operator
                ? Optional.of(operation.operands())
                : Optional.empty();
    }

    /** The two sides of {@code =} or {@code <=>}. */
    public static Optional<List<Expression>> equated(Expression condition) {
        return operands(condition, Operator.EQUAL).or(() -> operands(condition, Operator.NULL_SAFE_EQUAL));
    }

    /** The {@code x} of {@code NOT x}. */
    public static Optional<Expression> negated(Expression condition) {
        return operands(condition, Operator.NOT).map(parts -> parts.get(0).withoutParentheses());
    }

    /** The {@code x} of {@code x IS NULL}. */
    public static Optional<Expression> testedForNull(Expression condition) {
        if (condition.withoutParentheses() instanceof Expression.Call call
                && call.name().equals("isnull")) {
            return call.arguments().stream().findFirst();
        }
        return operands(condition, Operator.IS_NULL).map(parts -> parts.get(0));
    }

    /** The {@code x} of {@code x IS NOT NULL}. */
    public static Optional<Expression> testedForValue(Expression condition) {
        return negated(condition).flatMap(Conditions::testedForNull);
    }

    public static boolean isNotNullTest(Expression condition) {
        return testedForValue(condition).isPresent();
    }

    /** Whether it may keep rows for being NULL, as it does those that an outer join pads. */
    public static boolean looksForNull(Expression condition) {
        return !isNotNullTest(condition)
                && condition.descendants().anyMatch(part -> testedForNull(part).isPresent());
    }

    /** Whether a condition cannot be true for a row in which the expressions that {@code isNull} accepts are NULL. */
    public static boolean isNullRejecting(Expression condition, Predicate<Expression> isNull) {
        return operands(condition, Operator.AND)
                .map(parts -> parts.stream().anyMatch(part -> isNullRejecting(part, isNull)))
                .or(() -> operands(condition, Operator.OR)
                        .map(parts -> parts.stream().allMatch(part -> isNullRejecting(part, isNull))))
                .or(() -> testedForValue(condition).map(tested -> yieldsNull(tested, isNull)))
                .orElseGet(() -> yieldsNull(condition, isNull));
    }

    /** A placeholder outside a string may stand for any condition at all. */
    public static boolean isPlaceholder(Expression condition) {
        return condition.withoutParentheses() instanceof Expression.Placeholder;
    }

    /** Whether it gives NULL if its first argument is NULL. */
    public static boolean preservesNull(Expression.Call call) {
        return NULL_PRESERVING.contains(call.name());
    }

    public static boolean isNull(Expression expression) {
        return expression.withoutParentheses() instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.NULL;
    }

    /** Literals and placeholders, and operators and casts over them. */
    public static boolean isConstant(Expression expression) {
        return expression
                .descendants()
                .allMatch(part -> part instanceof Expression.Literal
                        || part instanceof Expression.Placeholder
                        || part instanceof Expression.Parenthesized
                        || part instanceof Expression.Operation
                        || part instanceof Expression.Cast);
    }

    /** The {@code x} of {@code x = constant}, written either way round, or of {@code x IN (constant)}. */
    public static Optional<Expression> pinnedBy(Expression condition) {
        return operands(condition, Operator.EQUAL)
                .or(() -> operands(condition, Operator.IN))
                .filter(parts -> parts.size() == 2 && isConstant(parts.get(0)) != isConstant(parts.get(1)))
                .map(parts -> parts.get(isConstant(parts.get(0)) ? 1 : 0));
    }

    /** The parts that AND joins, without their parentheses. */
    public static List<Expression> conjuncts(Expression condition) {
        return written(condition).map(Expression::withoutParentheses).toList();
    }

    private static Stream<Expression> written(Expression condition) {
        return operands(condition, Operator.AND)
                .map(parts -> parts.stream().flatMap(Conditions::written))
                .orElseGet(() -> Stream.of(condition));
    }

    /** Whether an expression is NULL where those that {@code isNull} accepts are. */
    public static boolean yieldsNull(Expression written, Predicate<Expression> isNull) {
        Expression expression = written.withoutParentheses();
        if (isNull.test(expression)) {
            return true;
        }
        if (expression instanceof Expression.Operation operation) {
            List<Expression> operands = operation.operands();
            return switch (operation.operator()) {
                case AND, OR -> operands.stream().allMatch(operand -> yieldsNull(operand, isNull));
                case IS_NULL, IS_TRUE, IS_FALSE, NULL_SAFE_EQUAL, ROW -> false;
                case IN, BETWEEN, LIKE_ANY, LIKE_ALL -> yieldsNull(operands.get(0), isNull);
                default -> operands.stream().anyMatch(operand -> yieldsNull(operand, isNull));
            };
        }
        boolean preserves = expression instanceof Expression.Cast
                || (expression instanceof Expression.Call call && preservesNull(call));
        return preserves && expression.children().stream().limit(1).anyMatch(first -> yieldsNull(first, isNull));
    }
}
