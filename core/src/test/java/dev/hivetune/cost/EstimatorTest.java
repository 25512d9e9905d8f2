package dev.hivetune.cost;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.testing.Bound;
import dev.hivetune.testing.Samples;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The clicks of {@code shop.json} are three days of 100,000,000 rows each. */
class EstimatorTest {
    private static final Statistics SHOP = Samples.statistics("shop");

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            select * from clicks => 300000000
            select * from clicks where day = '20260102' => 100000000
            select * from clicks where day > '20260101' => 200000000
            select * from clicks where day in ('20260101', '20250101') => 100000000
            select * from clicks where not day between '20260101' and '20260102' => 100000000
            select * from clicks where day like '2025%' or substr(day, 1, 4) = '2024' => 0
            select * from clicks where substr(day, 1, 6) in ('202601') and day not in ('20260101') => 200000000
            select * from clicks where day in ('${day}', '20250101') => 200000000
            select * from clicks where day = '20260101' or day = '20250101' or day > '20260102' => 200000000
            select * from clicks where day = '${day}' => 100000000
            select * from clicks where day >= '${day}' => 300000000
            select * from (select day as d from clicks) c where d = '20260101' => 100000000
            select * from clicks where member is not null => 90000000
            select * from clicks where action = 'buy' and day = '20260101' => 2000000
            select host, count(*) from clicks group by host => 9
            select count(*) from clicks => 1
            select * from clicks limit 5 => 5
            select host from clicks union all select id from members limit 5 => 5
            select * from members cross join channels => 140000000
            select * from members m join channels c on 1 = 1 => 140000000
            select * from members m, channels c where m.city = c.host => 418600
            select * from members m, channels c where ${tie} => 20000000
            select * from members m, clicks k, channels c where m.id = k.member and c.host = k.host => 70000000
            select * from clicks join channels using (host) => 233333333
            select host from clicks union all select id from members => 320000000
            select * from channels c left join clicks k on c.host = k.host where k.member is null => 116666667
            with c as (select * from clicks) select * from c where day = '1' union all select * from c => 400000000
            """)
    void estimatesRows(String query, double rows) {
        assertThat(volume(query, SHOP).orElseThrow().rows()).isCloseTo(rows, withinPercentage(0.1));
    }

    @Test
    void twoTablesThatALaterOneTiesTogetherAreNoProduct() {
        String query = "select * from members m, pages p, clicks k where m.id = k.member and p.page = k.page";
        assertThat(volume(query, SHOP).orElseThrow().rows()).isLessThanOrEqualTo(300e6);
    }

    @Test
    void countsOnlyTheColumnsThatAreUsed() {
        assertThat(volume("select cookie from (select * from clicks) c where host <> ''", SHOP)
                        .orElseThrow()
                        .rowBytes())
                .isEqualTo((13 + 1) + (16 + 1));
    }

    @Test
    void saysNothingWhereItKnowsNothing() {
        assertThat(volume("select * from clicks join elsewhere", SHOP)).isEmpty();
        assertThat(volume("select x from clicks lateral view explode(split(page, '/')) e as x", SHOP))
                .isEmpty();
    }

    @Test
    void aChainOfCtesIsNotUnfolded() {
        String chain = IntStream.range(1, 50)
                .mapToObj(i -> "c%d as (select host from c%d union all select host from c%2$d)".formatted(i, i - 1))
                .collect(joining(", ", "with c0 as (select host from channels), ", " select * from c49"));
        assertThat(volume(chain, SHOP).orElseThrow().rows()).isEqualTo(7 * Math.pow(2, 49));
    }

    @Test
    void productsOfProductsCanStillBePrinted() {
        String chain = IntStream.range(1, 20)
                .mapToObj(i -> "c%d as (select a.host from c%d a cross join c%2$d b)".formatted(i, i - 1))
                .collect(joining(", ", "with c0 as (select host from channels), ", " select * from c19"));
        assertThat(Amounts.rows(100 * volume(chain, SHOP).orElseThrow().rows()))
                .isEqualTo("100,000,000,000,000,000,000");
    }

    @Test
    void eachLevelOfNegationIsReadOnce() {
        String condition = "not (".repeat(100) + "action = 'buy'" + ")".repeat(100);
        assertThat(volume("select * from clicks where " + condition, SHOP)
                        .orElseThrow()
                        .rows())
                .isCloseTo(6e6, withinPercentage(0.1));
    }

    private static Optional<Volume> volume(String query, Statistics statistics) {
        BoundStatement statement =
                Bound.script("", query, Target.HIVE4, statistics).get(0);
        return new Estimator(statement, statistics).volume(statement.results().get(0));
    }
}
