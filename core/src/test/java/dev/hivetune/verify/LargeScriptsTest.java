package dev.hivetune.verify;

import static dev.hivetune.testing.LargeQuery.each;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Table;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.testing.LargeQuery;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.SchemaInference;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeScriptsTest {
    private static final Verifier VERIFIER = new Verifier();

    @AfterAll
    static void close() {
        VERIFIER.close();
    }

    @ParameterizedTest
    @CsvSource({"OR, 200", "CASE, 200", "UNION_ALL, 200", "IN, 50000", "NESTED_CALLS, 200"})
    void findsTheOneItemThatDiffers(LargeQuery query, int size) {
        String text = query.text(size);
        assertThat(verify(text, text.replace(" " + size / 2 + " ", " -7 "), Duration.ofMinutes(2)))
                .isInstanceOf(Verdict.Different.class);
    }

    @Test
    void seesThroughTwentyLevelsOfReusedQueries() {
        String text = LargeQuery.REUSED_CTES.text(20);
        assertThat(verify(text, text.replace("k > 0", "k >= 0"), Duration.ofMinutes(2)))
                .isInstanceOf(Verdict.Different.class);
    }

    @Test
    void seesThroughWritesThatEachReadTheLastTwice() {
        String writes =
                each(25, "INSERT OVERWRITE TABLE t SELECT DISTINCT a.k, a.s FROM t a JOIN t b ON a.k = b.k;", "");
        assertThat(verify(writes + "SELECT k FROM t", writes + "SELECT k + 1 FROM t", Duration.ofMinutes(2)))
                .isInstanceOf(Verdict.Different.class);
    }

    @Test
    void aSearchThatHadNoTimeIsUndecided() {
        String numbers = "(SELECT posexplode(split(space(9999), ' ')))";
        String endless = "SELECT sum(a.pos * b.pos * c.pos) FROM %1$s a, %1$s b, %1$s c".formatted(numbers);
        assertThat(verify(endless, endless, Duration.ZERO))
                .isInstanceOfSatisfying(
                        Verdict.Undecided.class,
                        verdict -> assertThat(verdict.cause()).contains("the time budget ran out"));
    }

    @Test
    void aRegularExpressionThatNeverEndsIsCancelled() {
        String endless = "SELECT concat(repeat('a', 60), k) RLIKE '^(.*a){30}x$' FROM (SELECT explode(array(1)) k) t";
        assertThat(verify(endless, endless, Duration.ZERO))
                .isInstanceOfSatisfying(
                        Verdict.Undecided.class,
                        verdict -> assertThat(verdict.cause()).contains("the time budget ran out"));
    }

    @Test
    void infersASchemaThroughFortyLevelsOfReusedQueries() {
        String levels = IntStream.range(0, 40)
                .mapToObj(i -> ", c%d AS (SELECT k FROM c%2$d UNION ALL SELECT k FROM c%2$d)".formatted(i + 1, i))
                .collect(joining());
        Source source = new Source("a", "WITH c0 AS (SELECT k FROM open)" + levels + " SELECT k + 1 FROM c40");

        assertThat(SchemaInference.infer(List.of(ScriptParser.parse(source)), LargeQuery.schema(), AssumedTypes.NATURAL)
                        .values())
                .flatExtracting(Table::columns)
                .containsExactly(new Table.Attribute("k", Optional.of("bigint")));
    }

    private static Verdict verify(String first, String second, Duration budget) {
        return VERIFIER.verify(
                new Source("a", first),
                new Source("b", second),
                LargeQuery.schema(),
                new SearchOptions(1, 60, budget, AssumedTypes.NATURAL, Set.of()));
    }
}
