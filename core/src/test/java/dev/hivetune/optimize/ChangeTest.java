package dev.hivetune.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Stage;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a change tells a report. The clicks of {@code shop.json} are three days of 100,000,000 rows each. */
class ChangeTest {
    @Test
    void theHeavyKeysRowsLeaveTheBusiestTask() {
        Gain gain = changes("select k.cookie, m.city from clicks k left join members m on k.member = m.id;")
                .get(0)
                .gain();

        Gain.Estimated estimate = (Gain.Estimated) gain.basis();
        assertThat(estimate.before().stages())
                .extracting(Stage::name)
                .containsExactly("scan, 2 times", "shuffle and join");
        assertThat(estimate.before().stages().get(1).busiest()).isBetween(0.7 * 3e8, 0.75 * 3e8);
        assertThat(estimate.after().busiest()).isLessThan(0.1 * 3e8);
        assertThat(gain.text()).contains("; estimated rows on the busiest task 220,000,000 -> ");
    }

    @Test
    void withoutStatisticsTheGainSaysWhatItAssumes() {
        Gain gain = changes("select a, count(distinct b) from elsewhere group by a;")
                .get(0)
                .gain();

        assertThat(gain.basis()).isInstanceOf(Gain.Assumed.class);
        assertThat(gain.text())
                .endsWith("tables are taken to be big; hivetune stats default.elsewhere --scan would give an estimate");
    }

    @Test
    void eachChangeHasItsOwnLinesAndTheirPlaceInTheOriginal() {
        List<Optimized.Change> changes = changes("""
                select ‘a’; -- one

                select a, count(distinct b)
                from elsewhere group by a;
                select 3;
                """);

        assertThat(changes.get(0).diff()).isEqualTo(new Diff(1, "select ‘a’; -- one", "select 'a'; -- one"));
        Diff rewrite = changes.get(1).diff();
        assertThat(rewrite.line()).isEqualTo(3);
        assertThat(rewrite.before()).isEqualTo("select a, count(distinct b)\nfrom elsewhere group by a;");
        assertThat(rewrite.after()).contains("group by a, b").doesNotContain("distinct b", "select 3");
    }

    private static List<Optimized.Change> changes(String script) {
        try (Optimizer optimizer =
                Ungated.optimizer(Options.of(Target.HIVE4).withStatistics(Samples.statistics("shop")))) {
            return optimizer.optimize(new Source("job.hql", script)).changes();
        }
    }
}
