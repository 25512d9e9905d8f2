package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hivetests.benchmark.SampleTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The embedded engine against DuckDB SQL written by hand, over the same text files. The two sides take turns,
 * and must give the same rows. {@code -Drows} and {@code -Drounds} set the size.
 */
class EngineBenchmark {
    private static final long ROWS = Long.getLong("rows", 5_000_000);
    private static final int ROUNDS = Integer.getInteger("rounds", 5);
    private static final double GOAL = 1.3;

    private record Pair(String name, String hiveQl, String byHand) {}

    private static final List<Pair> REPORTS =
            List.of(same("yearly-traffic", """
                    SELECT substr(day, 1, 4), count(*), count(DISTINCT visitor), count(DISTINCT address), count(DISTINCT member)
                    FROM clicks WHERE substr(day, 1, 4) = '2015' GROUP BY substr(day, 1, 4)"""), same("conditional-visitors", """
                    SELECT host, count(*), count(DISTINCT visitor), count(DISTINCT if(url LIKE '%default%', visitor, NULL)),
                      count(DISTINCT if(member IS NOT NULL, visitor, NULL)), count(DISTINCT CASE WHEN url LIKE '%list%' THEN visitor END),
                      count(DISTINCT CASE WHEN day >= '20151001' THEN visitor END)
                    FROM clicks WHERE day BETWEEN '20150101' AND '20151231' GROUP BY host"""), same("billing-distincts", """
                    SELECT count(DISTINCT account), count(DISTINCT entity), count(DISTINCT status) FROM bills WHERE day = '20200330'"""));

    private static final List<Pair> FUNCTIONS = List.of(
            function("cast to int", "cast(digits AS int)", "try_cast(digits AS int)"),
            function("cast to string", "cast(second AS string)"),
            function("cast to double", "cast(price AS double) > 50", "try_cast(price AS double) > 50"),
            function("cast to decimal", "cast(price AS decimal(10,2))", "try_cast(price AS decimal(10,2))"),
            function("if", "if(amount > 500, word, digits)"),
            function("case", "CASE WHEN amount < 10 THEN 'low' WHEN amount < 900 THEN word END"),
            function("nvl", "nvl(word, 'none')", "coalesce(word, 'none')"),
            function("coalesce", "coalesce(word, digits, '')"),
            function("concat", "concat(word, '-', digits)", "word || '-' || digits"),
            function("concat_ws", "concat_ws('-', word, digits)"),
            function("substr", "substr(moment, 1, 10)"),
            function("trim", "trim(word)"),
            function("lower", "lower(path)"),
            function("length", "length(path)"),
            function("instr", "instr(path, 'item')"),
            function("lpad", "lpad(digits, 8, '0')"),
            function("like", "path LIKE '%item-1%'"),
            function("rlike", "path RLIKE 'item-[0-9]{3}'", "regexp_matches(path, 'item-[0-9]{3}')"),
            function(
                    "regexp_replace",
                    "regexp_replace(path, '[0-9]+', '#')",
                    "regexp_replace(path, '[0-9]+', '#', 'g')"),
            function("regexp_extract", "regexp_extract(path, 'item-([0-9]+)', 1)"),
            function("split", "split(path, '/')[2]", "string_split(path, '/')[3]"),
            function("round", "round(amount / 7, 2)"),
            function(
                    "unix_timestamp", "unix_timestamp(moment)", "CAST(epoch(try_cast(moment AS timestamp)) AS bigint)"),
            function(
                    "from_unixtime",
                    "from_unixtime(second, 'yyyyMMdd')",
                    "strftime(make_timestamp(second * 1000000), '%Y%m%d')"),
            function("to_date", "to_date(moment)", "try_cast(moment AS date)"),
            function("date_sub", "date_sub(moment, 7)", "try_cast(moment AS date) - 7"),
            function("datediff", "datediff(moment, '2015-01-01')", "try_cast(moment AS date) - DATE '2015-01-01'"),
            function(
                    "date_format",
                    "date_format(moment, 'yyyy-MM')",
                    "strftime(try_cast(moment AS timestamp), '%Y-%m')"),
            function("year", "year(moment)", "year(try_cast(moment AS date))"),
            function("get_json_object", "get_json_object(json, '$.page')", "json_extract_string(json, '$.page')"));

    private static final List<String> VIEWS = new ArrayList<>();

    @TempDir
    static Path warehouse;

    @Test
    void reportsTakeLittleLongerThanByHand() {
        create(SampleTable.clicks(ROWS));
        create(SampleTable.bills(ROWS));
        assertThat(REPORTS.stream().map(EngineBenchmark::inNewSessions).toList())
                .allMatch(ratio -> ratio <= GOAL);
    }

    @Test
    void commonFunctionsTakeLittleLongerThanByHand() {
        create(new SampleTable(
                "events",
                "word STRING, digits STRING, price STRING, amount INT, second BIGINT, moment STRING, path STRING, json STRING",
                true,
                """
                SELECT if(n %% 10 > 0, ' w' || hash(n) %% 5000, NULL), hash(n, 1) %% 100000, (hash(n, 2) %% 10000)::DECIMAL(5) * 0.01, hash(n, 3) %% 1000,
                  second, make_timestamp(second * 1000000), '/Shop/item-' || hash(n, 4) %% 9000 || '/view',
                  '{"id":' || n || ',"page":"p' || n %% 97 || '"}', '20150101' AS day
                FROM (SELECT range AS n, 1400000000 + (hash(n, 5) %% 100000000)::BIGINT AS second FROM range(%d))""".formatted(ROWS)));
        double typical;
        try (Sessions sessions = Sessions.open()) {
            typical = Math.exp(FUNCTIONS.stream()
                    .mapToDouble(pair -> Math.log(ratio(pair, () -> sessions.time(pair))))
                    .average()
                    .orElseThrow());
        }
        System.out.printf("geometric mean of %d functions: %.2f%n", FUNCTIONS.size(), typical);
        assertThat(typical).isLessThanOrEqualTo(GOAL);
    }

    private static Pair same(String name, String query) {
        return new Pair(name, query, query);
    }

    private static Pair function(String name, String call) {
        return function(name, call, call);
    }

    private static Pair function(String name, String call, String byHand) {
        String query = "SELECT count(x), min(x), max(x) FROM (SELECT %s AS x FROM events) calls";
        return new Pair(name, query.formatted(call), query.formatted(byHand));
    }

    /** The table, and a view of its files for the other side. */
    private static void create(SampleTable table) {
        table.writeUnder(warehouse);
        try (Sessions sessions = Sessions.open()) {
            sessions.engine().run(table.definitionUnder(warehouse));
        }
        VIEWS.add(
                "CREATE VIEW %s AS FROM read_csv(%s, columns = {%s}, hive_types = {day: VARCHAR}, auto_detect = false, %s)"
                        .formatted(
                                table.name(),
                                Encoding.string(warehouse.resolve(table.name()) + "/*/*"),
                                table.columns().replaceAll("(\\w+) (\\w+)", "$1: '$2'"),
                                SampleTable.FORMAT.replaceAll("([A-Z]+) ", "$1 = ")));
    }

    /** A session checks a text file once, before it first reads it. In new sessions that is part of each time. */
    private static double inNewSessions(Pair pair) {
        return ratio(pair, () -> {
            try (Sessions sessions = Sessions.open()) {
                return sessions.time(pair);
            }
        });
    }

    /** Of the two sides' best times. */
    private static double ratio(Pair pair, Supplier<Seconds> round) {
        List<Seconds> rounds = Stream.generate(round).limit(ROUNDS).toList();
        double engine = rounds.stream().mapToDouble(Seconds::engine).min().orElseThrow();
        double byHand = rounds.stream().mapToDouble(Seconds::byHand).min().orElseThrow();
        System.out.printf("| %s | %.2f | %.2f | %.2f |%n", pair.name(), engine, byHand, engine / byHand);
        return engine / byHand;
    }

    private record Seconds(double engine, double byHand) {}

    private record Sessions(Engine engine, DuckSession duck) implements AutoCloseable {
        static Sessions open() {
            Settings settings = Settings.of(Target.HIVE4).with("hive.local.time.zone", "UTC");
            Sessions sessions = new Sessions(
                    LocalEngine.open(EngineOptions.in(warehouse).withSettings(settings)),
                    DuckSession.open(new DuckSession.Limits(OptionalLong.empty(), OptionalInt.empty())));
            sessions.engine.run("SELECT 1");
            VIEWS.forEach(sessions.duck::execute);
            return sessions;
        }

        Seconds time(Pair pair) {
            List<String> expected = new ArrayList<>();
            String asLines = "SELECT concat_ws('\t', *COLUMNS(*)) FROM (" + pair.byHand() + ")";
            long start = System.nanoTime();
            List<String> actual = engine.query(pair.hiveQl()).lines();
            long middle = System.nanoTime();
            duck.query(asLines, List.of(HiveType.STRING), row -> expected.add((String) row.get(0)));
            long end = System.nanoTime();
            assertThat(actual).as(pair.name()).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
            return new Seconds((middle - start) / 1e9, (end - middle) / 1e9);
        }

        @Override
        public void close() {
            engine.close();
            duck.close();
        }
    }
}
