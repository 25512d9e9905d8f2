package dev.hivetune.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.optimize.Batch;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScansBetweenFilesTest {
    private static final String PURCHASES = "select cookie from clicks where day = '20260101' and action = 'buy'";

    @Test
    void statisticsShowThatTwoScriptsCouldShareAScan() {
        assertThat(findings(Samples.statistics("shop"), PURCHASES, "select 1", PURCHASES.replace("buy", "view")))
                .singleElement()
                .asString()
                .startsWith("0.hql:1:20 the same files of clicks are also scanned at 2.hql:1:20; if these scripts");
    }

    @Test
    void withoutStatisticsItTakesThreeScriptsWithEqualFilters() {
        assertThat(findings(Statistics.NONE, PURCHASES, PURCHASES)).isEmpty();
        assertThat(findings(Statistics.NONE, PURCHASES, PURCHASES, PURCHASES.replace("buy", "view")))
                .isEmpty();
        assertThat(findings(
                        Statistics.NONE,
                        PURCHASES,
                        PURCHASES,
                        "select c.host from clicks c where c.ACTION = 'buy' and (day = '20260101')"))
                .singleElement()
                .asString()
                .contains("also scanned at 1.hql:1:20, 2.hql:1:20;");
    }

    @Test
    void scriptsThatOnlyPickTheSameDayHaveNothingToShare() {
        String day = "select * from clicks where day = '${day}'";
        assertThat(findings(Statistics.NONE, day, day, day)).isEmpty();
        assertThat(findings(Samples.statistics("shop"), day, day, day)).isEmpty();
    }

    @Test
    void aScriptThatWritesTheTableDoesNotCount() {
        assertThat(findings(Samples.statistics("shop"), PURCHASES, "truncate table clicks; " + PURCHASES))
                .isEmpty();
    }

    private static List<String> findings(Statistics statistics, String... scripts) {
        List<Document> files = IntStream.range(0, scripts.length)
                .mapToObj(i -> Document.of(new Source(i + ".hql", scripts[i])))
                .toList();
        try (Optimizer optimizer = new Optimizer(Options.of(Target.HIVE4).withStatistics(statistics))) {
            Batch batch = optimizer.batch(files);
            files.forEach(batch::check);
            return batch.findingsBetweenFiles().stream()
                    .map(found -> found.position() + " " + found.message())
                    .toList();
        }
    }
}
