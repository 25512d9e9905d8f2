package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Parameters.INT;
import static dev.hivetune.engine.local.query.mapping.Parameters.STRING;
import static dev.hivetune.engine.local.query.mapping.Parameters.TEXT;
import static dev.hivetune.engine.local.query.mapping.Parameters.number;
import static dev.hivetune.engine.local.query.mapping.Parameters.text;
import static dev.hivetune.engine.local.query.mapping.Parameters.typed;
import static dev.hivetune.engine.local.query.mapping.Template.arguments;
import static dev.hivetune.engine.local.query.mapping.Template.guarded;

import dev.hivetune.hive.HiveType;
import java.util.List;

/** Text. Hive counts UTF-16 units in some functions and code points in others, and has Java's letter case. */
final class Strings {
    private static final String IS_ASCII = "strlen($1) = length($1)";
    private static final String HAS_NO_SURROGATES =
            "(" + IS_ASCII + " OR NOT regexp_matches($1, '[^\\x00-\\x{FFFF}]'))";

    static final List<Mapping> ROWS = List.of(
            call("concat", TEXT)
                    .andSoOn()
                    .when(Parameters::areFew)
                    .when(site -> site.result().equals(HiveType.STRING))
                    .is(site -> "(" + arguments(site, 1, " || ") + ")"),
            call("concat_ws", TEXT, TEXT).andSoOn().is(site -> "concat_ws(" + arguments(site, 1, ", ") + ")"),
            call("concat_ws", text(separator -> true), typed(HiveType.array(HiveType.STRING)::equals))
                    .is("coalesce(array_to_string(list_transform($2, lambda x: coalesce(x, 'null')), $1), '')"),
            call("substr substring", TEXT, number(start -> start >= 0))
                    .is(site -> guarded(HAS_NO_SURROGATES, "substr($1, " + Math.max(1, site.number(2)) + ")")),
            call("substr substring", TEXT, number(start -> start >= 0), number(length -> length >= 0))
                    .is(site -> guarded(HAS_NO_SURROGATES, "substr($1, " + Math.max(1, site.number(2)) + ", $3)")),
            call("substr substring", TEXT, INT)
                    .is(guarded(HAS_NO_SURROGATES + " AND $2 <> 0 AND $2 >= -length($1)", "substr($1, $2)")),
            call("substr substring", TEXT, INT, INT)
                    .is(guarded(
                            HAS_NO_SURROGATES + " AND $2 <> 0 AND $2 >= -length($1) AND $3 BETWEEN 0 AND 1000000000",
                            "substr($1, $2, $3)")),
            call("length char_length character_length", TEXT).is("CAST(length($1) AS INTEGER)"),
            call("trim ltrim rtrim", STRING).is(site -> site.call().function() + "($1, ' ')"),
            call("upper ucase lower lcase", STRING)
                    .is(site -> guarded(IS_ASCII, site.call().function() + "($1)")),
            call("instr", TEXT, text(part -> !part.isEmpty()))
                    .is(guarded(HAS_NO_SURROGATES, "CAST(instr($1, $2) AS INTEGER)")),
            call("replace", STRING, STRING, STRING).is(guarded("$2 <> ''", "replace($1, $2, $3)")),
            call(
                            "lpad rpad",
                            TEXT,
                            number(length -> length >= 0 && length < 1000),
                            text(pad -> pad.matches("\\p{ASCII}+")))
                    .is(site -> guarded(IS_ASCII, site.call().function() + "($1, $2, $3)")),
            call("md5", STRING).is("md5($1)"),
            call("like", TEXT, text(pattern -> pattern.indexOf('\\') < 0 && !mayBacktrack(pattern)))
                    .is("($1 LIKE $2)"));

    private Strings() {}

    /** With a {@code _}, DuckDB tries every place for each {@code %}, and cannot be cancelled while it does. */
    private static boolean mayBacktrack(String like) {
        return like.contains("_")
                && like.chars().filter(character -> character == '%').count() > 3;
    }
}
