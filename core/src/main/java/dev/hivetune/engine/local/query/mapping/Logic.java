package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Parameters.ANY;
import static dev.hivetune.engine.local.query.mapping.Parameters.BIGINT;
import static dev.hivetune.engine.local.query.mapping.Parameters.BOOLEAN;
import static dev.hivetune.engine.local.query.mapping.Parameters.FLOATING;
import static dev.hivetune.engine.local.query.mapping.Parameters.INTEGRAL;
import static dev.hivetune.engine.local.query.mapping.Parameters.PRIMITIVE;
import static dev.hivetune.engine.local.query.mapping.Parameters.STRING;
import static dev.hivetune.engine.local.query.mapping.Parameters.number;
import static dev.hivetune.engine.local.query.mapping.Template.arguments;
import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Comparisons, truth values and choices. */
final class Logic {
    /** DuckDB's optimizer takes time quadratic or worse in the length of an AND or an OR, and leaves an IN alone. */
    private static final int LONGEST_CHAIN = 64;

    /** Hive's class puts a list into a hash set, which takes far less than DuckDB's planning of a very long one. */
    private static final int LONGEST_LIST = 10_000;

    static final List<Mapping> ROWS = List.of(
            call("= <> < <= > >=", PRIMITIVE, PRIMITIVE)
                    .when(Logic::areComparable)
                    .is(site -> "($1 " + site.call().function() + " $2)"),
            call("<=>", PRIMITIVE, PRIMITIVE).when(Logic::areComparable).is("($1 IS NOT DISTINCT FROM $2)"),
            call("in", PRIMITIVE.and(FLOATING.negate()), PRIMITIVE)
                    .andSoOn()
                    .when(site -> site.call().operands().size() <= LONGEST_LIST)
                    .when(Logic::areComparable)
                    .is(site -> "($1 IN (" + arguments(site, 2, ", ") + "))"),
            call("and or", BOOLEAN, BOOLEAN).andSoOn().is(Logic::chain),
            call("not", BOOLEAN).is("(NOT $1)"),
            call("isnull", ANY).is("($1 IS NULL)"),
            call("isnotnull", ANY).is("($1 IS NOT NULL)"),
            call("istrue", BOOLEAN).is("($1 IS TRUE)"),
            call("isfalse", BOOLEAN).is("($1 IS FALSE)"),
            call("if when", BOOLEAN, ANY, ANY)
                    .andSoOn()
                    .when(Logic::isUniformChoice)
                    .is(Logic::choice),
            call("coalesce nvl", ANY)
                    .andSoOn()
                    .when(Parameters::haveResultType)
                    .is(site -> "coalesce(" + arguments(site, 1, ", ") + ")"),
            call("nullif", INTEGRAL.or(STRING), INTEGRAL.or(STRING))
                    .when(Parameters::haveResultType)
                    .is("(CASE WHEN $1 = $2 THEN NULL ELSE $1 END)"),
            call("greatest least", INTEGRAL.or(STRING), INTEGRAL.or(STRING))
                    .andSoOn()
                    .when(Parameters::areFew)
                    .when(Parameters::haveResultType)
                    .is(site -> "(CASE WHEN " + arguments(site, 1, " IS NOT NULL AND ") + " IS NOT NULL THEN "
                            + site.call().function() + "(" + arguments(site, 1, ", ") + ") END)"),
            call("grouping", BIGINT, number(bit -> bit >= 0 && bit < Long.SIZE)).is("(($1 >> $2) & 1)"));

    private Logic() {}

    /** In SQL's logic, {@code true IN (a, b)} is {@code a OR b}, and {@code false NOT IN (a, b)} is {@code a AND b}. */
    private static String chain(Site site) {
        List<Term> operands = site.call().operands();
        if (operands.size() <= LONGEST_CHAIN) {
            return "(" + arguments(site, 1, " " + site.call().function() + " ") + ")";
        }
        if (site.call().isCallOf("or")) {
            return "(true IN (" + arguments(site, 1, ", ") + "))";
        }
        StringJoiner visible = new StringJoiner(" AND ", "(", ")");
        StringJoiner hidden = new StringJoiner(", ", "false NOT IN ( ", ")").setEmptyValue("true");
        for (int i = 0; i < operands.size(); i++) {
            (i < LONGEST_CHAIN || mayJoin(operands.get(i)) ? visible : hidden).add("$" + (i + 1));
        }
        return visible.add(hidden.toString()).toString();
    }

    private static boolean mayJoin(Term condition) {
        return condition.isCallOf("=") && condition.operands().stream().noneMatch(Term.Constant.class::isInstance);
    }

    /** Of one kind, and as decimals not too far apart for one type to hold them all. */
    private static boolean areComparable(Site site) {
        List<HiveType> types = site.call().operands().stream().map(Term::type).toList();
        HiveType.Kind kind = types.get(0).kind();
        int wholeDigits = types.stream()
                .mapToInt(type -> type.size() - type.scale())
                .max()
                .orElseThrow();
        int scale = types.stream().mapToInt(HiveType::scale).max().orElseThrow();
        return types.stream().allMatch(type -> type.is(kind))
                && (kind != HiveType.Kind.DECIMAL || wholeDigits + scale <= Arithmetic.MOST_DIGITS);
    }

    private static boolean isUniformChoice(Site site) {
        int count = site.call().operands().size();
        return count % 2 == 1
                && IntStream.rangeClosed(1, count)
                        .allMatch(
                                i -> site.type(i).equals(i % 2 == 0 || i == count ? site.result() : HiveType.BOOLEAN));
    }

    private static String choice(Site site) {
        int count = site.call().operands().size();
        return IntStream.iterate(1, i -> i < count, i -> i + 2)
                .mapToObj(i -> "WHEN $" + i + " THEN $" + (i + 1))
                .collect(joining(" ", "(CASE ", " ELSE $" + count + " END)"));
    }
}
