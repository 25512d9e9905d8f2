package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Parameters.DECIMAL;
import static dev.hivetune.engine.local.query.mapping.Parameters.DOUBLE;
import static dev.hivetune.engine.local.query.mapping.Parameters.EXACT;
import static dev.hivetune.engine.local.query.mapping.Parameters.FLOATING;
import static dev.hivetune.engine.local.query.mapping.Parameters.INTEGRAL;
import static dev.hivetune.engine.local.query.mapping.Parameters.number;
import static dev.hivetune.engine.local.query.mapping.Template.guarded;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import java.math.BigInteger;
import java.util.List;

/** Numbers. Where DuckDB would fail, Hive's integers wrap around and its divisions by zero are NULL. */
public final class Arithmetic {
    static final int MOST_DIGITS = 38;

    private static final int DIGITS_IN_A_LONG = 18;

    static final List<Mapping> ROWS = List.of(
            call("+ - *", INTEGRAL, INTEGRAL).when(Parameters::haveResultType).is(Arithmetic::wrappingOperation),
            call("+ - *", FLOATING, FLOATING)
                    .when(Parameters::haveResultType)
                    .is(site -> "($1 " + site.call().function() + " $2)"),
            call("+ -", EXACT, EXACT)
                    .when(Arithmetic::isUncappedDecimal)
                    .is(site -> "CAST(CAST($1 AS $T) " + site.call().function() + " CAST($2 AS $T) AS $T)"),
            call("*", EXACT, EXACT)
                    .when(Arithmetic::isUncappedDecimal)
                    .is(site -> "CAST(" + factor(site, 1) + " * " + factor(site, 2) + " AS $T)"),
            call("/", DOUBLE, DOUBLE).is("(CASE WHEN $2 <> 0 THEN $1 / $2 END)"),
            call("% mod", INTEGRAL, INTEGRAL).when(Parameters::haveResultType).is(guarded("$2 > 0", "$1 % $2")),
            call("pmod", INTEGRAL, INTEGRAL)
                    .when(Parameters::haveResultType)
                    .is(guarded("$2 > 0", "TRY(($1 % $2 + $2) % $2)")),
            call("div", INTEGRAL, INTEGRAL).is(guarded("$2 > 0", "CAST($1 AS BIGINT) // $2")),
            call("& |", INTEGRAL, INTEGRAL)
                    .when(Parameters::haveResultType)
                    .is(site -> "($1 " + site.call().function() + " $2)"),
            call("negative", INTEGRAL).is(site -> wrapped("(-" + wide("$1", site.result()) + ")", site.result())),
            call("negative", FLOATING.or(DECIMAL))
                    .when(Parameters::haveResultType)
                    .is("(- $1)"),
            call("abs", INTEGRAL).is(site -> wrapped("abs(" + wide("$1", site.result()) + ")", site.result())),
            call("abs", DOUBLE.or(DECIMAL)).when(Parameters::haveResultType).is("abs($1)"),
            call("floor ceil ceiling", DOUBLE)
                    .is(site -> guarded("abs($1) < 1e18", "CAST(" + site.call().function() + "($1) AS BIGINT)")),
            call("sqrt", DOUBLE).is("(CASE WHEN $1 >= 0 THEN sqrt($1) END)"),
            call("round", DECIMAL, number(digits -> digits >= 0))
                    .when(site -> site.number(2) <= site.type(1).scale()
                            && site.type(1).size() < MOST_DIGITS)
                    .is("CAST($1 AS $T)"),
            // Hive rounds the number as it prints. Away from a tie that is the same as rounding its binary value.
            call("round", DOUBLE, number(digits -> digits >= 0 && digits <= 8)).is(Arithmetic::roundedAwayFromTies));

    private Arithmetic() {}

    /** SQL for an integer's low bits, as a value of a narrower type. The operand must be of a wider one. */
    public static String wrapped(String wide, HiveType type) {
        BigInteger half = BigInteger.ONE.shiftLeft(bits(type) - 1);
        return "CAST(((" + wide + " + " + half + ") & " + half.shiftLeft(1).subtract(BigInteger.ONE) + ") - " + half
                + " AS " + Encoding.storedType(type) + ")";
    }

    static int bits(HiveType integer) {
        return switch (integer.kind()) {
            case TINYINT -> Byte.SIZE;
            case SMALLINT -> Short.SIZE;
            case INT -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }

    /** With room for the product of two such integers. */
    static String wide(String integer, HiveType type) {
        return "CAST(" + integer + " AS " + (bits(type) == Long.SIZE ? "HUGEINT" : "BIGINT") + ")";
    }

    /** DuckDB plans in time quadratic in an expression's depth. In a lambda, each link of a long sum adds only one level. */
    private static String wrappingOperation(Site site) {
        String operation = "(" + wide("a", site.result()) + " " + site.call().function() + " b)";
        return "invoke(lambda a, b: " + wrapped(operation, site.result()) + ", $1, $2)";
    }

    /** Below Hive's limit, the result's type holds every result exactly. */
    private static boolean isUncappedDecimal(Site site) {
        return site.result().is(HiveType.Kind.DECIMAL) && site.result().size() < MOST_DIGITS;
    }

    /** DuckDB does not widen a product beyond 64 bits unless a factor is that wide. */
    private static String factor(Site site, int argument) {
        int digits = site.result().size() > DIGITS_IN_A_LONG ? MOST_DIGITS : DIGITS_IN_A_LONG;
        return "CAST($" + argument + " AS DECIMAL(" + digits + ","
                + site.type(argument).scale() + "))";
    }

    private static String roundedAwayFromTies(Site site) {
        String factor = "1e" + site.number(2);
        return "coalesce(invoke(lambda n: CASE WHEN abs(n) < 1e11 AND abs($1 * " + factor + " - n) < 0.499 THEN n / "
                + factor + " END, floor($1 * " + factor + " + 0.5)), $HIVE)";
    }
}
