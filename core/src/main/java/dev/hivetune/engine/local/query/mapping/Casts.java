package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.cast;
import static dev.hivetune.engine.local.query.mapping.Parameters.BOOLEAN;
import static dev.hivetune.engine.local.query.mapping.Parameters.DECIMAL;
import static dev.hivetune.engine.local.query.mapping.Parameters.EXACT;
import static dev.hivetune.engine.local.query.mapping.Parameters.FLOATING;
import static dev.hivetune.engine.local.query.mapping.Parameters.INTEGRAL;
import static dev.hivetune.engine.local.query.mapping.Parameters.TEXT;
import static dev.hivetune.engine.local.query.mapping.Parameters.typed;
import static dev.hivetune.engine.local.query.mapping.Template.guarded;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveType.Kind;
import java.util.List;

/** CAST between numbers and text. DuckDB reads only the plainest spellings; Hive's class gets the rest. */
final class Casts {
    private static final int DIGITS_IN_A_DOUBLE = 15;

    static final List<Mapping> ROWS = List.of(
            cast(INTEGRAL, HiveType::isIntegral)
                    .when(site -> Arithmetic.bits(site.type(1)) < Arithmetic.bits(site.result()))
                    .is("CAST($1 AS $T)"),
            cast(INTEGRAL, HiveType::isIntegral)
                    .is(site -> Arithmetic.wrapped(Arithmetic.wide("$1", site.type(1)), site.result())),
            cast(INTEGRAL, HiveType::isFloating).is("CAST($1 AS $T)"),
            cast(INTEGRAL, HiveType.BOOLEAN::equals).is("($1 <> 0)"),
            cast(BOOLEAN, HiveType::isIntegral).is("CAST($1 AS $T)"),
            cast(FLOATING, HiveType.DOUBLE::equals).is("CAST($1 AS $T)"),
            cast(FLOATING, HiveType::isIntegral).is(guarded("abs($1) < 1e18", "TRY_CAST(trunc($1) AS $T)")),
            cast(EXACT, type -> type.is(Kind.DECIMAL))
                    .when(site -> site.type(1).scale() <= site.result().scale())
                    .is("TRY_CAST($1 AS $T)"),
            cast(DECIMAL, type -> type.is(Kind.DECIMAL))
                    .when(site -> site.type(1).size() < Arithmetic.MOST_DIGITS)
                    .is(site ->
                            "TRY_CAST(CAST($1 AS DECIMAL(38," + site.result().scale() + ")) AS $T)"),
            cast(DECIMAL, HiveType.DOUBLE::equals)
                    .when(site -> site.type(1).size() <= DIGITS_IN_A_DOUBLE)
                    .is("CAST($1 AS $T)"),
            // Hive goes by way of decimal(38,18), which rounds longer fractions and loses bigger numbers.
            cast(DECIMAL, HiveType.DOUBLE::equals)
                    .when(site -> site.type(1).scale() <= 18
                            && site.type(1).size() - site.type(1).scale() <= 20)
                    .is("CAST(CAST($1 AS VARCHAR) AS $T)"),
            cast(INTEGRAL, HiveType.STRING::equals).is("CAST($1 AS $T)"),
            cast(typed(HiveType::isText), HiveType.STRING::equals).is("$1"),
            cast(TEXT, type -> type.is(Kind.VARCHAR))
                    .is(site -> "substr($1, 1, " + site.result().size() + ")"),
            cast(TEXT, type -> type.is(Kind.CHAR))
                    .is(site -> "rtrim(substr($1, 1, " + site.result().size() + "), ' ')"),
            cast(TEXT, HiveType::isIntegral).is(guarded("regexp_full_match($1, '-?[0-9]+')", "TRY_CAST($1 AS $T)")),
            cast(TEXT, HiveType.DOUBLE::equals)
                    .is(guarded(
                            "strlen($1) <= 15 AND regexp_full_match($1, '-?[0-9]+(\\.[0-9]+)?')", "CAST($1 AS $T)")),
            cast(TEXT, type -> type.is(Kind.DECIMAL) && type.scale() > 0)
                    .is(site -> guarded(
                            "regexp_full_match($1, '-?[0-9]{1,18}(\\.[0-9]{1,"
                                    + site.result().scale() + "})?')",
                            "TRY_CAST($1 AS $T)")));

    private Casts() {}
}
