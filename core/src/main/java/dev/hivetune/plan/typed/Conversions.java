package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveType.Kind;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.TypeRules;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Builds calls with the implicit conversions that Hive's planner adds, each as a cast of its own. */
record Conversions(HiveFunctions functions) {

    Term call(String function, List<Term> arguments) {
        int last = arguments.size() - 1;
        return switch (function) {
            case "+", "-", "*", "/", "%", "mod", "pmod" -> arithmetic(function, arguments);
            case "coalesce", "nvl" -> alternatives(function, arguments, i -> true);
            case "greatest", "least" ->
                arguments.stream().allMatch(argument -> argument.type().isIntegral())
                        ? alternatives(function, arguments, i -> true)
                        : functions.call(function, arguments);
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
            case "like", "substr", "lpad", "rpad" ->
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
                && !functions.zone().normalized().equals(HiveType.LOCAL_ZONE.normalized())) {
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

    private Term chain(String operator, List<Term> conditions) {
        List<Term> truths = conditions.stream().map(this::truth).toList();
        return truths.size() == 1 ? truths.get(0) : functions.call(operator, truths);
    }

    Term index(Term collection, Term key) {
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
        boolean mixesNumbers = IntStream.range(0, arguments.size())
                .filter(isResult)
                .anyMatch(i -> arguments.get(i) instanceof Term.Constant
                        && arguments.get(i).type().isNumeric());
        if (result.type().is(Kind.CHAR) && mixesNumbers) {
            // Hive pads such a result or not, depending on how it has planned the query.
            throw new HiveFailure("choosing between a char and a constant number is not supported: cast one of them");
        }
        return retyped(result, each(arguments, isResult, argument -> converted(argument, result.type())), function);
    }

    private Term retyped(Term result, List<Term> converted, String function) {
        return converted.equals(result.operands()) ? result : functions.call(function, converted);
    }

    /** Structs whose fields differ are left for Hive's function to convert. */
    Term converted(Term term, HiveType target) {
        return term.type().isComplex() ? term : functions.cast(term, target);
    }

    private Term typedTruth(Term condition) {
        return condition.type().is(Kind.VOID) ? truth(condition) : condition;
    }

    private Term text(Term term) {
        return functions.cast(term, HiveType.STRING);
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
