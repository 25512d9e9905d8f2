package dev.hivetune.target.hive.cost;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cost.Effort;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Payoff;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.testing.Bound;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The clicks of {@code shop.json} are three days of 100,000,000 rows each. */
class HiveCostModelTest {
    private static final Statistics SHOP = Samples.statistics("shop");
    private static final String DDL = """
            create table hits (site string, kind string, land string, visitor string, member string, ms int, paid boolean)
            partitioned by (day string);
            create table members (id string, city string);
            """;

    private static final String COUNT = "select K, count(*) n, count(distinct visitor) v from T group by K";
    private static final String SPREAD = """
            select K, sum(n) n, count(visitor) v
            from (select K, visitor, count(*) n, count(*) > 0 as is_spread from T group by K, visitor) d
            group by K, is_spread""";
    private static final String CUBE = "select K, count(*) n, sum(ms) ms from T group by K with cube";
    private static final String FINEST_FIRST =
            "select K, sum(n) n, sum(ms) ms from (select K, count(*) n, sum(ms) ms from T group by K) f group by K with cube";

    @Test
    void withoutStatisticsAGainHasStagesAndNoFigures() {
        Payoff payoff = guessed(on(COUNT, "site", "hits"), on(SPREAD, "site", "hits"));

        assertThat(payoff.objection()).isEmpty();
        assertThat(payoff.score()).isLessThan(1);
        Gain.Assumed basis = (Gain.Assumed) payoff.gain().basis();
        assertThat(basis.assumption())
                .isEqualTo("tables are taken to be big; hivetune stats default.hits --scan would give an estimate");
        assertThat(basis.before())
                .extracting(Gain.Outline::share)
                .containsExactly(Gain.Share.EVEN, Gain.Share.LOPSIDED);
        assertThat(basis.after())
                .extracting(Gain.Outline::share)
                .containsExactly(Gain.Share.EVEN, Gain.Share.EVEN, Gain.Share.SLIGHT);
    }

    @Test
    void aFormThatChangesNothingScoresOneAndDoesNotPay() {
        Payoff payoff = guessed(on(COUNT, "site", "hits"), on(COUNT, "site", "hits"));
        assertThat(payoff.score()).isEqualTo(1);
        assertThat(payoff.pays()).isFalse();
    }

    @Test
    void hiveMergesTwoGroupingsUnlessAKeyOrASettingStopsIt() {
        String written = on(COUNT, "site", "hits");
        String spread = on(SPREAD, "site", "hits");
        String merged = spread.replace("site, is_spread", "site");

        assertThat(guessed(written, merged).score())
                .isGreaterThan(1.5 * guessed(written, spread).score());
        assertThat(guessed(written, "set hive.optimize.reducededuplication=false;" + merged)
                        .score())
                .isCloseTo(guessed(written, spread).score(), withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            create table h (member string primary key disable, visitor string) => h
            create table h (member string, visitor string, foreign key (member) references members (id) disable) => h
            create table h (member string, visitor string) clustered by (member) into 8 buckets => h
            create table h as select member, max(visitor) visitor from hits group by member => h
            use default => hits join members on member = id
            use default => hits, members where member = id
            use default => (select a.member, a.visitor from no_ddl a join other b on a.member = b.id) j
            use default => hits cross join (select count(distinct member) m from hits) c
            use default => (select *, row_number() over (partition by member order by ms) n from hits) r join members on n = 1
            """)
    void theScriptShowsAFineKey(String ddl, String from) {
        Payoff payoff = payoff(
                DDL + ddl, on(COUNT, "member", from), on(SPREAD, "member", from), Target.ANY_HIVE, Statistics.NONE);

        assertThat(payoff.objection())
                .get()
                .asString()
                .matches(
                        "it groups by member, which the script shows to have many values; hivetune stats .* --scan would tell");
    }

    @Test
    void aggregatesThatMeetOnAKeyDoNotMakeItFine() {
        String report =
                "select a.site from (%s) a join (select site, sum(ms) ms from hits group by site) b on a.site = b.site";
        assertThat(guessed(report.formatted(on(COUNT, "site", "hits")), report.formatted(on(SPREAD, "site", "hits")))
                        .objection())
                .isEmpty();
    }

    @Test
    void deduplicatedInputDoesNotPayAgain() {
        String from = "(select distinct site, visitor from hits) u";
        assertThat(guessed(on(COUNT, "site", from), on(SPREAD, "site", from)).objection())
                .contains("it already reads deduplicated rows");
    }

    @Test
    void fewValuesAndManyKeysDoNotPay() {
        assertThat(guessed(
                                on(COUNT, "site", "hits").replace("visitor", "paid"),
                                on(SPREAD, "site", "hits").replace("visitor", "paid"))
                        .objection())
                .contains("its distinct arguments have so few values that the map side leaves little to shuffle");
        assertThat(guessed(on(COUNT, "a, b, c, d, e", "t"), on(SPREAD, "a, b, c, d, e", "t"))
                        .objection())
                .get()
                .asString()
                .startsWith("so many grouping keys");
    }

    @Test
    void onlyTezSpreadsASingleCountByItself() {
        String written = "select count(distinct visitor) from hits";
        String form = "select count(visitor) from (select visitor from hits group by visitor) d";

        assertThat(guessed(written, form).objection())
                .contains("Hive 4 on Tez already spreads a single distinct count without GROUP BY");
        assertThat(payoff(DDL, written, form, Target.HIVE2, Statistics.NONE).objection())
                .isEmpty();
    }

    @Test
    void aScanForEachArgumentIsBestOnlyWhereStatisticsShowItToBeCheap() {
        String written =
                "select count(*), count(distinct cookie), count(distinct member), count(distinct product) from clicks";
        String sets = """
                select count(cookie), count(member), count(product)
                from (select cookie, member, product from clicks
                      group by cookie, member, product grouping sets ((cookie), (member), (product))) d""";
        String scans = """
                select count(a), count(b), count(c)
                from (select cookie a, null b, null c from clicks group by cookie
                      union all select null, member, null from clicks group by member
                      union all select null, null, product from clicks group by product) d""";

        assertThat(guessed(written, sets).score())
                .isLessThan(guessed(written, scans).score());
        String reducers = "set mapreduce.job.reduces=200;";
        assertThat(measured(reducers + written, reducers + scans).score())
                .isLessThan(measured(reducers + written, reducers + sets).score());
    }

    @Test
    void aFormThatKeepsItsDistinctIsNeedlessForFewValuesToo() {
        String counts = "select count(distinct status), count(distinct shop), %s from %s";
        assertThat(measured(
                                counts.formatted("count(*)", "orders"),
                                counts.formatted(
                                        "sum(n)",
                                        "(select status, shop, count(*) n from orders group by status, shop) d"))
                        .objection())
                .get()
                .asString()
                .contains("so few values");
    }

    @Test
    void aChangeIsJudgedOnTheStagesThatDiffer() {
        String others = (" union all " + on(COUNT, "kind", "hits")).repeat(9);
        Payoff oneOfTen = guessed(on(COUNT, "site", "hits") + others, on(SPREAD, "site", "hits") + others);
        String joins = "hits"
                + IntStream.range(0, 8)
                        .mapToObj(i -> " left join m%d on member = m%d.id".formatted(i, i))
                        .collect(joining());

        assertThat(oneOfTen.objection()).isEmpty();
        assertThat(((Gain.Assumed) oneOfTen.gain().basis()).before())
                .extracting(Gain.Outline::name)
                .startsWith("scan, 10 times");
        Payoff overJoins = guessed(on(COUNT, "hits.site", joins), on(SPREAD, "site", joins));
        assertThat(overJoins.objection()).isEmpty();
        assertThat(((Gain.Assumed) overJoins.gain().basis()).before()).hasSize(6);
    }

    @Test
    void aCubeGroupsAtTheFinestLevelFirstIfItHasManySetsAndNoFineKey() {
        String keys = "day, site, kind, land";
        assertThat(guessed(on(CUBE, keys, "hits"), on(FINEST_FIRST, keys, "hits"))
                        .objection())
                .isEmpty();
        assertThat(guessed(on(CUBE, "site", "hits"), on(FINEST_FIRST, "site", "hits"))
                        .pays())
                .isFalse();
        String fine = "member, site, kind, land";
        String joined = "hits join members on member = id";
        assertThat(guessed(on(CUBE, fine, joined), on(FINEST_FIRST, fine, joined))
                        .objection())
                .get()
                .asString()
                .startsWith("it groups by member");
        assertThat(guessed(on(CUBE, keys + ", paid", "hits"), on(FINEST_FIRST, keys + ", paid", "hits"))
                        .objection())
                .contains("past 30 grouping sets, Hive already groups by all the keys first");
    }

    @Test
    void aFormThatCompilesBeatsOneThatDoesNot() {
        String refused = "select count(distinct paid) from hits group by day, site, kind, land, ms with cube";
        String allowed = "set hive.new.job.grouping.set.cardinality=32;" + refused;

        assertThat(guessed(refused, allowed).objection()).isEmpty();
        assertThat(guessed(allowed, refused).objection())
                .contains("Hive refuses distinct aggregates under more than 30 grouping sets");
    }

    @Test
    void withStatisticsTheGainIsTheWholeStatementsAndSmallInputsDoNotPay() {
        String both = "select * from (%s) c union all select city, count(*), 0 from members group by city";
        Payoff large = measured(
                both.formatted(on(COUNT, "host", "clicks")).replace("visitor", "cookie"),
                both.formatted(on(SPREAD, "host", "clicks")).replace("visitor", "cookie"));

        assertThat(large.objection()).isEmpty();
        assertThat(((Gain.Estimated) large.gain().basis())
                        .before()
                        .stages()
                        .get(0)
                        .total())
                .isEqualTo(320e6);
        assertThat(measured(
                                on(COUNT, "host", "channels").replace("visitor", "title"),
                                on(SPREAD, "host", "channels").replace("visitor", "title"))
                        .objection())
                .contains("it reads too few rows for a rewrite to pay");
    }

    @Test
    void sizesWithoutValuesGiveNoFiguresThatDependOnValues() {
        Payoff payoff = payoff(
                "",
                on(COUNT, "host", "clicks").replace("visitor", "cookie"),
                on(SPREAD, "host", "clicks").replace("visitor", "cookie"),
                Target.HIVE4,
                Samples.statistics("shop-sizes"));
        assertThat(payoff.objection()).isEmpty();
        assertThat(payoff.gain().text()).contains("the columns' values are guessed");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            select a.cookie from A a join B b on a.cookie = b.cookie => 20260101 => HIVE4 => true
            select a.cookie from A a join B b on a.cookie = b.cookie => 20260102 => HIVE4 => false
            select a.cookie from A a join B b on a.cookie = b.cookie => 20260101 => HIVE2 => false
            select cookie from A a union all select cookie from B b => 20260101 => HIVE4 => false
            select count(*) from A a union all select count(*) from B b => 20260101 => HIVE4 => false
            select count(*) from (select distinct cookie from A a) x union all select count(*) from (select distinct cookie from B b) y => 20260101 => HIVE4 => true
            select cookie from A a; select cookie from B b => 20260101 => HIVE4 => false
            """)
    void tezSharesOnlyScansOfTheSamePartitionsInOneStatement(
            String script, String otherDay, Target target, boolean shared) {
        String scan = "(select cookie from %s where day = '%s' and action = '%s')";
        String written = script.replace("A", scan.formatted("clicks", "20260101", "a"))
                .replace("B", scan.formatted("clicks", otherDay, "b"));
        String staged = "create temporary table s stored as orc as select cookie, action, day from clicks"
                + " where day in ('20260101', '" + otherDay + "') and action in ('a', 'b');"
                + written.replace("clicks", "s");

        Payoff payoff = payoff("", written, staged, target, SHOP);

        assertThat(payoff.objection().orElse("").contains("already shares the scans of clicks"))
                .isEqualTo(shared);
        assertThat(payoff.pays()).isEqualTo(!shared && otherDay.equals("20260101"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            left join members m on k.member = m.id => left join members m on coalesce(k.member, cast(hash(k.cookie) as string)) = m.id and k.member is not null => true
            join members m on k.member = m.id => join members m on coalesce(k.member, cast(hash(k.cookie) as string)) = m.id and k.member is not null => false
            join pages p on k.page = p.page => join (select page, salt from pages lateral view explode(array(0, 1, 2, 3)) s as salt) p on k.page = p.page and pmod(hash(k.cookie), 4) = p.salt => true
            join members m on k.cookie = m.id => join (select id, salt from members lateral view explode(array(0, 1, 2, 3)) s as salt) m on k.cookie = m.id and pmod(hash(k.product), 4) = m.salt => false
            join members m on k.member = m.id or k.cookie = m.id => join members m on k.member = m.id => true
            """)
    void aRemedyForAJoinPaysOnlyWhereTheJoinAils(String join, String remedy, boolean pays) {
        assertThat(measured("select k.host from clicks k " + join, "select k.host from clicks k " + remedy)
                        .pays())
                .isEqualTo(pays);
    }

    @Test
    void aMapJoinPaysOnlyForASideThatIsKnownToBeSmall() {
        String join = "set hive.auto.convert.join=%s; select k.page from clicks k join %s s on k.host = s.%s";
        assertThat(measured(join.formatted(false, "channels", "host"), join.formatted(true, "channels", "host"))
                        .pays())
                .isTrue();
        assertThat(measured(join.formatted(false, "members", "id"), join.formatted(true, "members", "id"))
                        .pays())
                .isFalse();
        assertThat(guessed(join.formatted(false, "channels", "host"), join.formatted(true, "channels", "host"))
                        .pays())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select site, visitor from P union all select site, visitor from P",
                "select a.site, b.visitor from P a join P b on a.visitor = b.visitor"
            })
    void aCteThatIsReadTwiceAtEachLevelIsCostedOnce(String level) {
        String with = IntStream.range(1, 60)
                .mapToObj(i -> "c%d as (%s)".formatted(i, level.replace("P", "c" + (i - 1))))
                .collect(joining(", ", "with c0 as (select site, visitor from hits), ", " "));
        assertThat(guessed(with + on(COUNT, "site", "c59"), with + on(SPREAD, "site", "c59"))
                        .score())
                .isFinite();
    }

    @Test
    void everyRuleCaseCostsWhatItsOwnCopyDoes() {
        for (CaseFile file : CaseFile.all()) {
            for (RuleCase example : file.cases()) {
                Payoff payoff = payoff(
                        file.setup(),
                        example.output(),
                        example.output(),
                        example.target(),
                        example.options().statistics());
                assertThat(payoff.score()).as(example.title()).isEqualTo(1);
                assertThat(payoff.pays()).as(example.title()).isFalse();
            }
        }
    }

    @Test
    void theWaitForOneTaskIsNoLongerThanAllTheWork() {
        List<BoundStatement> oneTask = Bound.script(
                "set tez.grouping.max-size=1000000000000;",
                "select count(distinct cookie), count(distinct page), count(*) from clicks",
                Target.HIVE4,
                SHOP);
        Effort effort = new HiveCostModel()
                .costing(oneTask, SHOP)
                .plansOf(oneTask)
                .get(0)
                .effort();
        assertThat(effort.waiting()).isCloseTo(effort.work(), withinPercentage(1));
    }

    private static String on(String template, String keys, String from) {
        return template.replace("K", keys).replace("T", from);
    }

    private static Payoff guessed(String written, String form) {
        return payoff(DDL, written, form, Target.ANY_HIVE, Statistics.NONE);
    }

    private static Payoff measured(String written, String form) {
        return payoff("", written, form, Target.HIVE4, SHOP);
    }

    private static Payoff payoff(String ddl, String written, String form, Target target, Statistics statistics) {
        return new HiveCostModel()
                .costing(Bound.script(ddl, written, target, statistics), statistics)
                .payoffOf(Bound.script(ddl, form, target, statistics), "effect");
    }
}
