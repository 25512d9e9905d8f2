package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Mapping.cast;
import static dev.hivetune.engine.local.query.mapping.Parameters.BIGINT;
import static dev.hivetune.engine.local.query.mapping.Parameters.CONSTANT_TEXT;
import static dev.hivetune.engine.local.query.mapping.Parameters.DATE;
import static dev.hivetune.engine.local.query.mapping.Parameters.INT;
import static dev.hivetune.engine.local.query.mapping.Parameters.STRING;
import static dev.hivetune.engine.local.query.mapping.Parameters.TIMESTAMP;
import static dev.hivetune.engine.local.query.mapping.Template.guarded;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Dates and times in ordinary years and in their standard spellings. Hive's class gets all others. */
final class Dates {
    /** A time zone whose offset, in seconds, has not changed since an epoch second and never will. */
    private record SteadyZone(int offset, long since) {}

    private static final String STANDARD_FORMAT = "yyyy-MM-dd HH:mm:ss";
    private static final String IS_ORDINARY = " BETWEEN DATE '1900-01-01' AND DATE '9999-12-31'";
    private static final long START_OF_1900 = -2_208_988_800L;
    private static final long START_OF_9999 = 253_370_764_800L;
    private static final long SECONDS_IN_A_DAY = 86_400;
    private static final Predicate<Term> MOMENT = STRING.or(DATE).or(TIMESTAMP);

    static final List<Mapping> ROWS = List.of(
            cast(STRING.or(TIMESTAMP), HiveType.DATE::equals).is(site -> orHive(day(site, 1))),
            cast(STRING.or(DATE), HiveType.TIMESTAMP::equals)
                    .is(site -> orHive("CAST(epoch_us(" + moment(site, 1) + ") AS HUGEINT) * 1000")),
            cast(DATE, HiveType.STRING::equals).is(site -> orHive("CAST(" + day(site, 1) + " AS VARCHAR)")),
            call("to_date", MOMENT).is(site -> orHive(day(site, 1))),
            call("year month day dayofmonth quarter", MOMENT).is(site -> part(site)),
            call("hour minute second", TIMESTAMP).is(site -> part(site)),
            call("date_add", MOMENT, INT).is(site -> guarded("$2 BETWEEN -100000 AND 100000", day(site, 1) + " + $2")),
            call("date_sub", MOMENT, INT).is(site -> guarded("$2 BETWEEN -100000 AND 100000", day(site, 1) + " - $2")),
            call("datediff", MOMENT, MOMENT)
                    .is(site -> orHive("CAST(" + day(site, 1) + " - " + day(site, 2) + " AS INTEGER)")),
            call("date_format", MOMENT, CONSTANT_TEXT).mayBe(Dates::formatted),
            call("from_unixtime", BIGINT.or(INT)).mayBe(site -> fromEpoch(site, STANDARD_FORMAT)),
            call("from_unixtime", BIGINT.or(INT), CONSTANT_TEXT).mayBe(site -> fromEpoch(site, site.text(2))),
            call("unix_timestamp to_unix_timestamp", STRING).mayBe(site -> parsed(site, STANDARD_FORMAT)),
            call("unix_timestamp to_unix_timestamp", STRING, CONSTANT_TEXT).mayBe(site -> parsed(site, site.text(2))),
            call("unix_timestamp to_unix_timestamp", DATE.or(TIMESTAMP)).mayBe(site -> toEpoch(site, moment(site, 1))));

    private Dates() {}

    private static String orHive(String fast) {
        return "coalesce(" + fast + ", $HIVE)";
    }

    /** An argument as a DuckDB timestamp, or NULL if it is unusual. One of Hive's own loses its fraction. */
    private static String moment(Site site, int argument) {
        String value = "$" + argument;
        return switch (site.type(argument).kind()) {
            case STRING ->
                "(CASE WHEN strlen(" + value + ") = 10 THEN CAST(" + read(value, "DATE") + " AS TIMESTAMP) ELSE "
                        + read(value, "TIMESTAMP") + " END)";
            case DATE -> "CAST(" + day(site, argument) + " AS TIMESTAMP)";
            default ->
                "(CASE WHEN " + value + " BETWEEN 0 AND " + START_OF_9999 + "000000000 THEN "
                        + ofSecond("CAST(" + value + " // 1000000000 AS BIGINT)") + " END)";
        };
    }

    /** An argument as a DuckDB date, or NULL if it is unusual. */
    private static String day(Site site, int argument) {
        String value = "$" + argument;
        return site.type(argument).is(HiveType.Kind.DATE)
                ? "(CASE WHEN " + value + IS_ORDINARY + " THEN " + value + " END)"
                : "CAST(" + moment(site, argument) + " AS DATE)";
    }

    private static String ofSecond(String second) {
        return "make_timestamp(" + second + " * 1000000)";
    }

    private static String part(Site site) {
        return orHive("CAST(" + site.call().function() + "(" + moment(site, 1) + ") AS INTEGER)");
    }

    /** Hive goes by way of an instant, which moves a time that a change of the clocks has skipped. */
    private static Optional<String> formatted(Site site) {
        return steadyZone(site)
                .flatMap(zone -> DatePattern.of(site.text(2))
                        .map(pattern -> orHive("strftime(" + since(zone, moment(site, 1)) + ", "
                                + Template.string(pattern.strftime()) + ")")));
    }

    private static Optional<String> fromEpoch(Site site, String format) {
        return steadyZone(site)
                .flatMap(zone -> DatePattern.of(format)
                        .map(pattern -> guarded(
                                "$1 BETWEEN " + zone.since() + " AND " + START_OF_9999,
                                "strftime(" + ofSecond("(CAST($1 AS BIGINT) + " + zone.offset() + ")") + ", "
                                        + Template.string(pattern.strftime()) + ")")));
    }

    private static Optional<String> parsed(Site site, String format) {
        if (format.equals(STANDARD_FORMAT)) {
            return toEpoch(site, "(CASE WHEN strlen($1) = 19 THEN " + read("$1", "TIMESTAMP") + " END)");
        }
        return DatePattern.of(format)
                .filter(DatePattern::fixesAMoment)
                .map(pattern -> Template.string(pattern.strftime()))
                .flatMap(pattern -> toEpoch(
                        site, ifWrittenSo("$1", "try_strptime($1, " + pattern + ")", "strftime(t, " + pattern + ")")));
    }

    private static String read(String text, String type) {
        return ifWrittenSo(text, "TRY_CAST(" + text + " AS " + type + ")", "CAST(t AS VARCHAR)");
    }

    /** DuckDB reads more spellings than Hive, so a value counts only if it prints, as {@code t}, just as it was written. */
    private static String ifWrittenSo(String text, String parsed, String printed) {
        return "invoke(lambda t: CASE WHEN t" + IS_ORDINARY + " AND " + printed + " = " + text + " THEN t END, "
                + parsed + ")";
    }

    private static Optional<String> toEpoch(Site site, String moment) {
        return steadyZone(site)
                .map(zone -> orHive("(epoch_us(" + since(zone, moment) + ") // 1000000 - (" + zone.offset() + "))"));
    }

    private static String since(SteadyZone zone, String moment) {
        return zone.since() == START_OF_1900
                ? moment
                : "invoke(lambda t: CASE WHEN t > " + ofSecond("CAST(" + zone.since() + " AS BIGINT)") + " THEN t END, "
                        + moment + ")";
    }

    /** Empty too where a setting picks another way of formatting. */
    private static Optional<SteadyZone> steadyZone(Site site) {
        ZoneRules rules = site.functions().zone().getRules();
        if (!rules.getTransitionRules().isEmpty() || site.functions().isAnySet(HiveSetting.DATETIME_FORMATTER.key())) {
            return Optional.empty();
        }
        long lastChange = rules.getTransitions().stream()
                .mapToLong(ZoneOffsetTransition::toEpochSecond)
                .max()
                .orElse(Long.MIN_VALUE);
        int offset = rules.getOffset(Instant.ofEpochSecond(START_OF_9999)).getTotalSeconds();
        return Optional.of(new SteadyZone(offset, Math.max(START_OF_1900, lastChange + SECONDS_IN_A_DAY)));
    }
}
