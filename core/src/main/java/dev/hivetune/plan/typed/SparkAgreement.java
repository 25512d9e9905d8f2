package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Set;

/** The expressions to which Spark gives Hive's value and type, unless it fails on them. Any other may diverge. */
final class SparkAgreement {
    /** Given arguments of one family. */
    private static final Set<String> CHOOSING = Set.of("coalesce", "nvl", "ifnull", "nullif", "array");

    private static final Set<String> OF_TEXT =
            Set.of("concat", "lcase", "length", "lower", "ltrim", "rtrim", "trim", "ucase", "upper");
    private static final Set<String> OF_NUMBERS = Set.of("abs", "avg", "sum");
    private static final Set<String> OF_ANYTHING = Set.of(
            "collect_list",
            "collect_set",
            "count",
            "count_if",
            "cume_dist",
            "current_date",
            "current_timestamp",
            "dense_rank",
            "explode",
            "inline",
            "isnotnull",
            "isnull",
            "lag",
            "lead",
            "max",
            "min",
            "named_struct",
            "ntile",
            "percent_rank",
            "posexplode",
            "rank",
            "row_number",
            "struct");

    private SparkAgreement() {}

    static boolean onCall(Expression.Call call, List<Term> arguments) {
        String name = call.name();
        List<HiveType> types = typesOf(arguments);
        return OF_ANYTHING.contains(name)
                || (call.over().isPresent() && (name.equals("first_value") || name.equals("last_value")))
                || (CHOOSING.contains(name) && onMix(types))
                || (name.equals("if")
                        && onMix(typesOf(arguments.stream().skip(1).toList())))
                || (OF_TEXT.contains(name)
                        && (arguments.size() == 1 || name.equals("concat"))
                        && types.stream().allMatch(SparkAgreement::isString))
                || (OF_NUMBERS.contains(name) && types.stream().allMatch(HiveType::isNumeric));
    }

    static boolean onOperation(Operator operator, List<Term> operands) {
        List<HiveType> types = typesOf(operands);
        return switch (operator) {
            case OR, AND, NOT, IS_NULL, IS_TRUE, IS_FALSE, INDEX, ROW -> true;
            case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN, IN ->
                onMix(types) && types.stream().noneMatch(HiveType::isComplex);
            case LIKE, LIKE_ANY, LIKE_ALL, RLIKE, CONCATENATE -> types.stream().allMatch(SparkAgreement::isString);
            case ADD, SUBTRACT, MULTIPLY, NEGATIVE, POSITIVE -> types.stream().allMatch(HiveType::isNumeric);
            // The two round a quotient of decimals to other scales.
            case DIVIDE, MODULO -> types.stream().allMatch(type -> type.isIntegral() || type.is(HiveType.Kind.DOUBLE));
            case BIT_AND, BIT_OR, BIT_XOR, BIT_NOT -> types.stream().allMatch(HiveType::isIntegral);
            case INTEGER_DIVIDE -> false;
        };
    }

    /** One that loses nothing, and parses nothing. */
    static boolean onCast(HiveType from, HiveType to) {
        return from.equals(to)
                || from.is(HiveType.Kind.VOID)
                || (from.isIntegral() && to.isIntegral() && from.kind().compareTo(to.kind()) <= 0)
                || (from.isNumeric() && to.is(HiveType.Kind.DOUBLE))
                || ((from.isIntegral() || isString(from) || from.is(HiveType.Kind.DATE))
                        && to.is(HiveType.Kind.STRING));
    }

    /** Values that are compared, or of which one is chosen. */
    static boolean onMix(List<HiveType> types) {
        return types.stream().allMatch(HiveType::isNumeric)
                || types.stream().allMatch(SparkAgreement::isString)
                || (types.stream().distinct().count() == 1 && !types.get(0).is(HiveType.Kind.CHAR));
    }

    /** Without that of a bare NULL, which fits any. */
    static List<HiveType> typesOf(List<? extends Term> terms) {
        return terms.stream()
                .map(Term::type)
                .filter(type -> !type.is(HiveType.Kind.VOID))
                .toList();
    }

    private static boolean isString(HiveType type) {
        return type.isText() && !type.is(HiveType.Kind.CHAR);
    }
}
