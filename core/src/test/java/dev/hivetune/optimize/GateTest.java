package dev.hivetune.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Gain;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.testing.LargeQuery;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate can fail: each of these rules is wrong on purpose. */
class GateTest {
    private static final String QUERY =
            "select k, count(distinct a) n, sum(m) total from t join u using (id) where ${condition} group by k having count(*) > 5000";

    /** Replaces one piece of text wherever it finds it. */
    private record Replacing(String old, String replacement, List<String> assumptions) implements StatementRule {
        Replacing(String old, String replacement) {
            this(old, replacement, List.of());
        }

        @Override
        public String name() {
            return "wrong";
        }

        @Override
        public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
            int start = statement.source().text().indexOf(old);
            if (start < 0) {
                return List.of();
            }
            Span span = new Span(start, start + old.length());
            Edits edits = new Edits(List.of(new Edit(span, replacement)));
            return List.of(new Finding(
                    span,
                    Severity.WARNING,
                    "slow",
                    new Finding.Rewrite(
                            new Extent.Block(
                                    statement,
                                    statement.bound().blocks().stream()
                                            .filter(block ->
                                                    block.syntax().span().contains(span))
                                            .findFirst()
                                            .orElseThrow(),
                                    assumptions),
                            "replace",
                            () -> edits,
                            Gain.stated("none"))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            count(distinct a) => count(a) => gave another answer on a database of 4 rows, which is a bug in hivetune
            sum(m) total => cast(sum(m) as bigint) total => gave another answer
            where ${condition} => where true => could not be verified
            > 5000 => >= 5000 => gave another answer
            > 5000 => > 900 => gave another answer
            sum(m) total => sum(m) amount => renames a column, which is a bug in hivetune
            sum(m) => sum( m => does not parse, which is a bug in hivetune
            sum(m) => sum(m, m) => could not be verified
            """)
    void aWrongRewriteIsLeftOut(String old, String replacement, String reason) {
        Optimized result = optimize(new Replacing(old, replacement));
        assertThat(result.text()).isEqualTo(QUERY);
        assertThat(result.leftAlone())
                .singleElement()
                .extracting(Optimized.LeftAlone::reason)
                .asString()
                .contains(reason);
    }

    @Test
    void aRightOneGoesThroughWithItsEvidence() {
        Optimized result = optimize(new Replacing("count(*)", "count(1)"));
        assertThat(result.text()).contains("count(1)");
        assertThat(result.changes().get(0).evidence())
                .matches(
                        "no difference found on (9\\d|[1-9]\\d\\d) databases under 3 typings, with 2 of 2 conditions seen both ways");
    }

    /** No row passes the filter on {@code day}, so the whole statement decides nothing. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            count(b) => count(a) => select count(b) from (select x a, x b from t where day > date_sub('?', 1) group by x) s group by a => true
            count(b) => count(a) => select count(b) from (select x a, y b from t where day > date_sub('?', 1) group by x, y) s group by a => false
            count(b) => count(a) => with c as (select x a, x b from t where day > date_sub('?', 1)) select count(b) from (select * from c) s group by a => true
            count(b) => count(a) => with c as (select x a, x b from t where day > date_sub('?', 1)) select count(b) from (select * from c union all select x, y from u) s group by a => false
            with cube => with rollup => select * from (select a, b from t where day > date_sub('?', 1) group by a, b with cube) s where a is not null => true
            with cube => with rollup => select * from (select a, b from t where day > date_sub('?', 1) group by a, b with cube) s where b is not null => false
            """)
    void whatARewriteAssumesIsTriedOnTheQueriesAroundIt(String old, String replacement, String query, boolean holds) {
        assertThat(optimize(new Replacing(old, replacement, List.of("a guess")), query)
                        .isChanged())
                .isEqualTo(holds);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 6})
    void anOperandOfALongUnionMustParseWhereItStands(int number) {
        String union = LargeQuery.each(5, "select # n from t", " union all ");
        String operand = "select " + number + " n from t";

        assertThat(optimize(new Replacing(operand, operand.replace(" n ", " as n ")), union)
                        .isChanged())
                .isTrue();
        assertThat(optimize(
                                new Replacing(
                                        operand, "with c as (select * from t) " + operand.replace("from t", "from c")),
                                union)
                        .leftAlone()
                        .get(0)
                        .reason())
                .contains("does not parse");
    }

    /** Puts other statements in the place of a script's only one. */
    private record Surrounding(String replacement, boolean settingsOnly) implements Rule {
        @Override
        public String name() {
            return "wrong";
        }

        @Override
        public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
            if (script.statements().size() > 1) {
                return List.of();
            }
            ScriptStatement only = script.statements().get(0);
            Extent extent = settingsOnly ? new Extent.SettingsOf(only) : new Extent.Statements(List.of(only));
            Edits edits = new Edits(List.of(new Edit(extent.span(), replacement)));
            return List.of(new Finding(
                    extent.span(),
                    Severity.WARNING,
                    "slow",
                    new Finding.Rewrite(extent, "replace", () -> edits, Gain.stated("none"))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            set x=1; select a from t where a > 1 => true => leaves a setting changed
            set x=1; select a from t where a > 1; reset x => true => leaves a setting changed
            set hivevar:saved.x=${hiveconf:x}; set x=1; select a from t; set x=${hivevar:saved.x} => true => changes more than settings
            set x=1; select a from t where a > 1 => false => leaves a setting changed
            create temporary table s as select a > 0 b from t where a > 2; select b from s; drop table s => false => gave another answer
            create table s as select a > 0 b from t where a > 1; select b from s => false => bug in hivetune
            """)
    void aWrongRangeOfStatementsIsLeftOut(String replacement, boolean settingsOnly, String reason) {
        Optimized result = optimize(new Surrounding(replacement, settingsOnly), "select a from t where a > 1");
        assertThat(result.isChanged()).isFalse();
        assertThat(result.leftAlone().get(0).reason()).contains(reason);
    }

    private static Optimized optimize(Rule rule) {
        return optimize(rule, QUERY);
    }

    private static Optimized optimize(Rule rule, String script) {
        try (Optimizer optimizer = new Optimizer(Options.of(Target.HIVE4).withRules(List.of(rule)))) {
            return optimizer.optimize(new Source("query", script));
        }
    }
}
