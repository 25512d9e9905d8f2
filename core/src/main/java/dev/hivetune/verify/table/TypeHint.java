package dev.hivetune.verify.table;

import dev.hivetune.catalog.Functions;
import dev.hivetune.syntax.tree.Expression;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What an expression's place says about its type. A later constant outranks an earlier one. */
enum TypeHint {
    ANY,
    NUMBER,
    /** What date_add takes, which a BIGINT is too wide for. */
    DAYS,
    TEXT,
    MOMENT,
    CONDITION,
    LIST,
    MAP;

    private static final Set<String> OF_NUMBERS = Set.of(
            "sum",
            "avg",
            "round",
            "floor",
            "ceil",
            "abs",
            "pmod",
            "from_unixtime",
            "stddev",
            "stddev_samp",
            "percentile",
            "sqrt",
            "pow");
    private static final Set<String> OF_LISTS = Set.of("explode", "posexplode", "size", "array_contains", "sort_array");
    private static final Set<String> OF_MAPS = Set.of("map_keys", "map_values");
    private static final Set<String> OF_ANYTHING = Set.of(
            "count",
            "min",
            "max",
            "collect_set",
            "collect_list",
            "lead",
            "lag",
            "first_value",
            "last_value",
            "hash",
            "struct",
            "named_struct",
            "array",
            "grouping");

    /** Tells each child of an expression how it is used. */
    static void ofChildren(Expression parent, Functions functions, BiConsumer<Expression, TypeHint> used) {
        if (parent instanceof Expression.Operation operation) {
            ofOperands(operation, used);
        } else if (parent instanceof Expression.Case choice) {
            List<Expression> tests = choice.branches().stream()
                    .map(Expression.Case.When::condition)
                    .toList();
            choice.operand()
                    .ifPresentOrElse(
                            operand -> alike(
                                    Stream.concat(Stream.of(operand), tests.stream())
                                            .toList(),
                                    used),
                            () -> tests.forEach(test -> used.accept(test, CONDITION)));
            alike(
                    Stream.concat(
                                    choice.branches().stream().map(Expression.Case.When::result),
                                    choice.otherwise().stream())
                            .toList(),
                    used);
        } else if (parent instanceof Expression.Call call && !call.arguments().isEmpty()) {
            ofArguments(call, functions, used);
        }
    }

    /** The arguments that may become an expression's value, so that its hint is theirs too. */
    static List<Expression> alternativesOf(Expression expression) {
        if (expression.withoutParentheses() instanceof Expression.Call call
                && !call.arguments().isEmpty()) {
            return switch (call.name()) {
                case "coalesce", "nvl" -> call.arguments();
                case "if" -> call.arguments().subList(1, call.arguments().size());
                default -> List.of();
            };
        }
        return List.of();
    }

    static boolean isNumber(Expression expression) {
        return ofLiteral(expression) == NUMBER
                || (expression instanceof Expression.Call call
                        && Set.of("count", "sum", "avg").contains(call.name()));
    }

    /** Hive converts no string to these. */
    boolean isStrict() {
        return this == CONDITION || this == LIST || this == MAP;
    }

    private static void ofOperands(Expression.Operation operation, BiConsumer<Expression, TypeHint> used) {
        List<Expression> operands = operation.operands();
        switch (operation.operator()) {
            case AND, OR, NOT, IS_TRUE, IS_FALSE -> operands.forEach(operand -> used.accept(operand, CONDITION));
            case LIKE, LIKE_ANY, LIKE_ALL, RLIKE, CONCATENATE ->
                operands.forEach(operand -> used.accept(operand, TEXT));
            case INDEX -> used.accept(operands.get(0), ofLiteral(operands.get(1)) == TEXT ? MAP : LIST);
            case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN, IN ->
                alike(operands, used);
            case IS_NULL, ROW -> {}
            default -> {
                boolean movesADate = operands.stream().anyMatch(Expression.Interval.class::isInstance);
                operands.forEach(operand -> used.accept(operand, movesADate ? MOMENT : NUMBER));
            }
        }
    }

    private static void ofArguments(Expression.Call call, Functions functions, BiConsumer<Expression, TypeHint> used) {
        List<Expression> arguments = call.arguments();
        String name = call.name();
        if (name.equals("if")) {
            used.accept(arguments.get(0), CONDITION);
            alike(arguments.subList(1, arguments.size()), used);
        } else if (name.equals("coalesce") || name.equals("nvl")) {
            alike(arguments, used);
        } else if (!OF_ANYTHING.contains(name) && functions.kindOf(call) != Functions.Kind.UNKNOWN) {
            used.accept(
                    arguments.get(0),
                    OF_NUMBERS.contains(name)
                            ? NUMBER
                            : OF_LISTS.contains(name) ? LIST : OF_MAPS.contains(name) ? MAP : TEXT);
            if (name.startsWith("concat") || name.equals("datediff")) {
                arguments.forEach(argument -> used.accept(argument, TEXT));
            } else if (name.startsWith("date_")) {
                arguments.stream()
                        .skip(1)
                        .forEach(argument -> used.accept(argument, name.equals("date_format") ? TEXT : DAYS));
            }
        }
    }

    /** Expressions that stand side by side are of the kind of any literal among them. */
    private static void alike(List<Expression> expressions, BiConsumer<Expression, TypeHint> used) {
        TypeHint usage = expressions.stream()
                .map(TypeHint::ofLiteral)
                .max(Comparator.naturalOrder())
                .orElse(ANY);
        expressions.forEach(expression -> used.accept(expression, usage));
    }

    private static TypeHint ofLiteral(Expression expression) {
        if (expression instanceof Expression.Call call && call.name().equals("array")) {
            return LIST;
        }
        if (!(expression.withoutParentheses() instanceof Expression.Literal literal)) {
            return ANY;
        }
        return switch (literal.kind()) {
            case NULL -> ANY;
            case BOOLEAN -> CONDITION;
            case NUMBER -> NUMBER;
            case STRING, DATE, TIMESTAMP, TIMESTAMPLOCALTZ -> TEXT;
        };
    }
}
