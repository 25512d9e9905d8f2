package dev.hivetune.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each of 40 CTEs reads the one before it twice, so a rule that follows every path never ends. */
class ReusedTablesTest {
    private static final int LEVELS = 40;

    @Test
    void aWindowOverSmallTablesIsHarmless() {
        assertThat(rulesThatFind(
                        "select host from channels",
                        "select host from c%1$d union all select host from c%1$d",
                        "select rank() over (order by host) from c%d"))
                .doesNotContain("single-reducer-window");
    }

    @Test
    void anOrderByAConstantIsNone() {
        assertThat(rulesThatFind(
                        "select 1 n, host, title from channels",
                        "select n + n n, host, title from c%d",
                        "select title from c%d qualify row_number() over (partition by host order by n) = 1"))
                .containsExactly("unordered-dedup");
    }

    private static List<String> rulesThatFind(String first, String next, String last) {
        String script = IntStream.range(0, LEVELS)
                .mapToObj(i -> "c" + (i + 1) + " as (" + next.formatted(i) + ")")
                .collect(joining(", ", "with c0 as (" + first + "), ", " " + last.formatted(LEVELS)));
        try (Optimizer optimizer = new Optimizer(Options.of(Target.HIVE4).withStatistics(Samples.statistics("shop")))) {
            return optimizer.check(new Source("script", script)).stream()
                    .map(Diagnostic::rule)
                    .toList();
        }
    }
}
