package dev.hivetune.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkBinderTest {
    private static final String SCHEMA = "create table t (a int, b int, xs array<int>); create table u (a int);";

    /** The names of the last block: its items, then its keys. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            select a + 1 as k from t group by k => INPUT RESULT
            select a + 1 as b from t group by b => INPUT INPUT
            select nvl(k, 0) as k from nowhere group by k => INPUT INPUT
            select a as k from nowhere where k > 0 group by k => INPUT INPUT INPUT
            select a as k, k + 1 from nowhere => INPUT RESULT
            select k, a as k from nowhere => INPUT INPUT
            select transform(xs, a -> a + b) from t => INPUT INPUT
            select transform(xs, t -> t.a) from t => INPUT
            select a from t full join u using (a) => INPUT
            """)
    void bindsNamesAsSparkDoes(String script, String reaches) {
        BoundStatement statement = last(script, Target.SPARK3);

        assertThat(statement.bindings().problems()).isEmpty();
        assertThat(statement.blocks().get(0).expressions().stream()
                        .flatMap(statement.bindings()::referencesIn)
                        .map(reference -> reference.reach().name()))
                .containsExactly(reaches.split(" ", -1));
    }

    @Test
    void aFilterAndIgnoreNullsArePartOfAnAggregate() {
        BoundStatement statement = last(
                "select count(a), count(a) filter (where b > 0), count(a, b > 0), count(a) filter (where b > 1), first(a), first(a) ignore nulls from t",
                Target.SPARK3);

        assertThat(statement.blocks().get(0).expressions().stream().map(statement.bindings()::canonical))
                .hasSize(6)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            first(a) => AGGREGATE
            max_by(a, b) => AGGREGATE
            monotonically_increasing_id() => UNREPEATABLE
            explode_outer(xs) => TABLE
            ifnull(a, b) => SCALAR
            """)
    void knowsSparksFunctionsOnlyThere(String call, Functions.Kind kind) {
        assertThat(kindOf(call, Target.SPARK4)).isEqualTo(kind);
        assertThat(kindOf(call, Target.HIVE4)).isEqualTo(Functions.Kind.UNKNOWN);
    }

    private static Functions.Kind kindOf(String call, Target target) {
        BoundStatement statement = last("select " + call + " from t", target);
        return statement
                .functions()
                .kindOf(statement.blocks().get(0).resultCalls().get(0));
    }

    private static BoundStatement last(String script, Target target) {
        List<BoundStatement> bound =
                Binder.bind(ScriptParser.parse(new Source("test", SCHEMA + script)), new Catalog(Settings.of(target)));
        return bound.get(bound.size() - 1);
    }
}
