package dev.hivetune.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SparkSyntaxTest {
    @TestFactory
    Stream<DynamicTest> sparkReadsItsFormsAndHiveIsToldWhatItWantsInstead() {
        return Samples.statements("syntax/spark.sql").stream()
                .map(sql -> DynamicTest.dynamicTest(sql, () -> {
                    Script script = parse(sql);

                    assertThat(script.onSpark().syntaxErrors()).as(sql).isEmpty();
                    assertThat(gaps(script.onSpark())).as(sql).isEmpty();
                    assertThat(script.syntaxErrors())
                            .as(sql)
                            .singleElement()
                            .extracting(Problem::message)
                            .asString()
                            .matches(".* is Spark SQL; .*Hive.*");
                }));
    }

    @Test
    void aSparkFormIsShownWhereItStandsAndCostsOnlyItsStatement() {
        Script script = parse("select 1;\nselect a from (select a from t) where a > 1;\nselect 2");

        assertThat(script.statements())
                .extracting(statement -> statement instanceof Statement.Unparsed)
                .containsExactly(false, true, false);
        Problem problem = script.syntaxErrors().get(0);
        assertThat(script.source().text(problem.span())).isEqualTo(")");
        assertThat(problem.message())
                .isEqualTo("a subquery without an alias is Spark SQL; Hive needs a name after this parenthesis");
    }

    @TestFactory
    Stream<DynamicTest> whatSparkWouldGroupInAnotherWayIsLeftUnreadThere() {
        return Stream.of(
                        "select a from t union select a from u intersect select a from v",
                        "select a from t anti join u on t.a = u.a",
                        "select a from t natural join u",
                        "select a from t, u full join v on u.a = v.a",
                        "select a ^ b + c from t",
                        "select a || b + c from t",
                        "select a, b from t group by a, rollup(b)",
                        "select a, b from t group by cube((a, b), c)")
                .map(sql -> DynamicTest.dynamicTest(sql, () -> {
                    assertThat(parse(sql).statements())
                            .as(sql)
                            .singleElement()
                            .isInstanceOf(Statement.QueryStatement.class);
                    assertThat(gaps(parse(sql).onSpark())).as(sql).hasSize(1);
                }));
    }

    private static List<Problem> gaps(Script script) {
        return script.statements().stream()
                .flatMap(statement ->
                        statement instanceof Statement.Opaque opaque ? opaque.gap().stream() : Stream.empty())
                .toList();
    }

    private static Script parse(String sql) {
        return ScriptParser.parse(new Source("script", sql));
    }
}
