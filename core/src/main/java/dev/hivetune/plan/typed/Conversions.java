package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveType.Kind;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.TypeRules;
import dev.hivetune.syntax.tree.Operator;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Builds operators and calls with the implicit conversions that Hive's planner adds, each as a cast of its own. */
record Conversions(HiveFunctions functions) {
    /** The name of a comparison, or of its opposite. */
    static String comparison(Operator operator, boolean opposite) {
        return switch (operator) {
            case EQUAL -> opposite ? "<>" : "=";
            case NOT_EQUAL -> opposite ? "=" : "<>";
            case LESS -> opposite ? ">=" : "<";
            case LESS_OR_EQUAL -> opposite ? ">" : "<=";
            case GREATER -> opposite ? "<=" : ">";
            case GREATER_OR_EQUAL -> opposite ? "<" : ">=";
            default -> throw new HiveFailure("this operator cannot compare with a subquery");
        };
    }

    static HiveType comparedAs(HiveType left, HiveType right) {
        return TypeRules.forComparison(left, right)
                .orElseThrow(() -> new HiveFailure(left + " cannot be compared with " + right));
    }

    Term operation(Operator operator, List<Term> operands) {
        Term first = operands.get(0);
        return switch (operator) {
            case OR -> any(operands);
            case AND -> all(operands);
            case NOT -> functions.call("not", truth(first));
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                compare(comparison(operator, false), first, operands.get(1));
            case NULL_SAFE_EQUAL -> compare("<=>", first, operands.get(1));
            case IS_NULL -> functions.call("isnull", operands);
            case IS_TRUE -> functions.call("istrue", truth(first));
            case IS_FALSE -> functions.call("isfalse", truth(first));
            case LIKE -> call("like", operands);
            case LIKE_ANY -> functions.call("likeany", operands);
            case LIKE_ALL -> functions.call("likeall", operands);
            case RLIKE -> functions.call("rlike", operands);
            case BETWEEN -> between(first, operands.get(1), operands.get(2));
            case IN -> in(first, operands.subList(1, operands.size()));
            case ADD -> call("+", operands);
            case SUBTRACT -> call("-", operands);
            case MULTIPLY -> call("*", operands);
            case DIVIDE -> call("/", operands);
            case MODULO -> call("%", operands);
            case INTEGER_DIVIDE -> functions.call("div", operands);
            case CONCATENATE -> call("concat", operands);
            case BIT_AND -> functions.call("&", operands);
            case BIT_OR -> functions.call("|", operands);
            case BIT_XOR -> functions.call("^", operands);
            case BIT_NOT -> functions.call("~", operands);
            case NEGATIVE -> functions.call("negative", operands);
            case POSITIVE -> first;
            case INDEX -> index(first, operands.get(1));
            case ROW -> functions.call("struct", operands);
        };
    }

    Term call(String function, List<Term> arguments) {
        int last = arguments.size() - 1;
        return switch (function) {
            case "+", "-", "*", "/", "%", "mod", "pmod" -> arithmetic(function, arguments);
            case "coalesce", "nvl", "greatest", "least" -> alternatives(function, arguments, i -> true);
            case "if", "when" -> {
                IntPredicate isResult = i -> i % 2 == 1 || i == last;
                yield alternatives(function, each(arguments, isResult.negate(), this::typedTruth), isResult);
            }
            // Digits and dates read the same whether the function converts them or a cast does, which is faster.
            case "concat", "substring" ->
                functions.call(
                        function,
                        each(
                                arguments,
                                i -> i == 0 || (function.equals("concat") && hasOneSpelling(arguments.get(i))),
                                this::text));
            case "like", "substr", "length", "lpad", "rpad" ->
                functions.call(function, each(arguments, i -> i == 0 && hasOneSpelling(arguments.get(0)), this::text));
            case "boolean",
                    "tinyint",
                    "smallint",
                    "int",
                    "bigint",
                    "float",
                    "double",
                    "string",
                    "date",
                    "timestamp",
                    "binary" ->
                last == 0 ? cast(arguments.get(0), HiveType.parse(function)) : functions.call(function, arguments);
            default -> functions.call(function, arguments);
        };
    }

    Term cast(Term term, HiveType target) {
        if (target.is(Kind.TIMESTAMPLOCALTZ)
                && !functions.zone().normalized().equals(ZoneId.systemDefault().normalized())) {
            throw new HiveFailure(target + " is not supported where hive.local.time.zone is not this machine's zone");
        }
        return functions.cast(term, target);
    }

    /** As the operand of AND, or as a whole condition. */
    Term truth(Term term) {
        return term.type().isComplex() ? functions.call("isnotnull", term) : functions.cast(term, HiveType.BOOLEAN);
    }

    Term all(List<Term> conditions) {
        return conditions.isEmpty() ? Term.Constant.of(true) : chain("and", conditions);
    }

    Term any(List<Term> conditions) {
        return conditions.isEmpty() ? Term.Constant.of(false) : chain("or", conditions);
    }

    Term compare(String comparison, Term left, Term right) {
        Term first = ColumnConstants.besides(right, left).orElse(left);
        Term second = ColumnConstants.besides(left, right).orElse(right);
        Optional<HiveType> common = TypeRules.forComparison(first.type(), second.type());
        return common.isEmpty()
                ? functions.call(comparison, first, second)
                : functions.call(comparison, widened(first, common.get()), widened(second, common.get()));
    }

    private Term chain(String operator, List<Term> conditions) {
        List<Term> truths = conditions.stream().map(this::truth).toList();
        return truths.size() == 1 ? truths.get(0) : functions.call(operator, truths);
    }

    private Term between(Term subject, Term low, Term high) {
        HiveType common = comparedAs(subject.type(), comparedAs(low.type(), high.type()));
        Term value = widened(subject, common);
        if (!subject.isRepeatable()) {
            return functions.call(
                    "between", Term.Constant.of(false), value, widened(low, common), widened(high, common));
        }
        return all(List.of(
                functions.call(">=", value, widened(low, common)), functions.call("<=", value, widened(high, common))));
    }

    /** Hive compares each type of candidate on its own terms, and drops those that the column cannot hold. */
    private Term in(Term subject, List<Term> candidates) {
        if (subject.type().is(Kind.STRUCT)) {
            return any(candidates.stream().map(row -> sameRow(subject, row)).toList());
        }
        Map<Term, List<Term>> bySubject = new LinkedHashMap<>();
        for (Term written : candidates) {
            ColumnConstants.besides(subject, written).ifPresent(candidate -> {
                HiveType common = comparedAs(subject.type(), candidate.type());
                bySubject
                        .computeIfAbsent(widened(subject, common), key -> new ArrayList<>(List.of(key)))
                        .add(widened(candidate, common));
            });
        }
        return any(bySubject.values().stream()
                .map(list -> functions.call("in", list))
                .toList());
    }

    private Term sameRow(Term left, Term right) {
        int size = left.type().parts().size();
        if (!right.type().is(Kind.STRUCT) || right.type().parts().size() != size) {
            throw new HiveFailure(left.type() + " cannot be compared with " + right.type());
        }
        return all(IntStream.range(0, size)
                .mapToObj(i -> compare("=", field(left, i), field(right, i)))
                .toList());
    }

    private Term field(Term struct, int position) {
        return struct.isCallOf("struct")
                ? struct.operands().get(position)
                : functions.field(struct, struct.type().names().get(position));
    }

    private Term index(Term collection, Term key) {
        HiveType wanted =
                collection.type().is(Kind.MAP) ? collection.type().parts().get(0) : HiveType.INT;
        if (!TypeRules.convertsImplicitly(key.type(), wanted)) {
            throw new HiveFailure(collection.type() + " cannot be indexed by " + key.type());
        }
        return functions.call("index", collection, key.type().isComplex() ? key : functions.cast(key, wanted));
    }

    /** A decimal result has a precision of its own, and its operands keep theirs. */
    private Term arithmetic(String operator, List<Term> operands) {
        Term result = functions.call(operator, operands);
        if (!result.type().isIntegral() && !result.type().isFloating()) {
            return result;
        }
        return retyped(result, each(operands, i -> true, operand -> functions.cast(operand, result.type())), operator);
    }

    private Term alternatives(String function, List<Term> arguments, IntPredicate isResult) {
        Term result = functions.call(function, arguments);
        return retyped(result, each(arguments, isResult, argument -> converted(argument, result.type())), function);
    }

    private Term retyped(Term result, List<Term> converted, String function) {
        return converted.equals(result.operands()) ? result : functions.call(function, converted);
    }

    /** Comparing needs no cast between two sizes of one kind. */
    private Term widened(Term term, HiveType common) {
        return term.type().kind() == common.kind() ? term : converted(term, common);
    }

    /** Structs whose fields differ are left for Hive's function to convert. */
    private Term converted(Term term, HiveType target) {
        return term.type().isComplex() ? term : functions.cast(term, target);
    }

    private Term typedTruth(Term condition) {
        return condition.type().is(Kind.VOID) ? truth(condition) : condition;
    }

    private Term text(Term term) {
        return term.type().isText() || term.type().is(Kind.BINARY) ? term : functions.cast(term, HiveType.STRING);
    }

    private static boolean hasOneSpelling(Term term) {
        return term.type().isIntegral() || term.type().is(Kind.DATE);
    }

    private static List<Term> each(List<Term> terms, IntPredicate chosen, UnaryOperator<Term> conversion) {
        return IntStream.range(0, terms.size())
                .mapToObj(i -> chosen.test(i) ? conversion.apply(terms.get(i)) : terms.get(i))
                .toList();
    }
}
