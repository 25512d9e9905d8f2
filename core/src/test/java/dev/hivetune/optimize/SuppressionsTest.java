package dev.hivetune.optimize;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuppressionsTest {
    private static final String TRAP = "select 1 from t where a not in (1, null)";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TRAP; -- hivetune: ignore nullable-not-in~TRAP                              | 2
            -- hivetune: ignore stitched-row, nullable-not-in (checked)~~select 1~union all TRAP;~TRAP | 5
            select 1 union all~/* Hivetune: ignore */~TRAP union all~TRAP               | 4
            set a=it's;~-- hivetune: ignore nullable-not-in~TRAP;~TRAP                  | 4
            TRAP; -- hivetune: ignore stitched-row                                      | 1
            TRAP and b = '-- hivetune: ignore nullable-not-in'                          | 1
            TRAP;~-- hivetune: ignore-file nullable-not-in~TRAP                         | ""
            """)
    void aCommentCoversItsOwnPlaceOnly(String script, String linesLeft) {
        assertThat(check(script).stream()
                        .map(found -> String.valueOf(found.position().line()))
                        .collect(joining(" ")))
                .isEqualTo(linesLeft);
    }

    @Test
    void aMisspeltRuleIsReported() {
        assertThat(check("select 1 -- hivetune: ignore stiched-row"))
                .map(Diagnostic::rule)
                .containsExactly("unknown-rule");
    }

    @Test
    void whatIsIgnoredIsNotRewritten() {
        Source script = new Source(
                "script", "-- hivetune: ignore distinct-bottleneck\nselect k, count(distinct a) from t group by k");
        try (Optimizer optimizer = Ungated.optimizer(Options.of(Target.HIVE4))) {
            assertThat(optimizer.optimize(script).text()).isEqualTo(script.text());
        }
    }

    /** A tilde stands for a line end. */
    private static List<Diagnostic> check(String script) {
        try (Optimizer optimizer = Ungated.optimizer(Options.of(Target.HIVE4))) {
            return optimizer.check(
                    new Source("script", "\uFEFF" + script.replace("TRAP", TRAP).replace("~", "\r\n")));
        }
    }
}
