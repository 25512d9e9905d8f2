package dev.hivetune.plan.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.testing.Bound;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NullabilityTest {
    private static final String DDL = """
            create table t (a int not null, b int);
            create table u (c int not null, d int);
            create view padded as select * from t left join u on a = c;
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a as x from t",
                "select b as x from t where b > 0",
                "select a as x from (select * from t left join u on a = c) j",
                "select c as x from (select * from t join u on a = c) j",
                "select c as x from (select * from t left join u on a = c where c > 0) j",
                "select a as x from padded",
                "select count(a) as x from t group by a with rollup",
                "select nvl(a, -1) as x from t group by a with cube",
                "select a as x from t group by a, b grouping sets ((a, b), (a))"
            })
    void isNeverNull(String query) {
        assertThat(excludesNull(query)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select b as x from t",
                "select c as x from t left join u on a = c",
                "select c as x from (select * from t left join u on a = c) j",
                "select a as x from (select t.* from t full join u on a = c) j",
                "select n as x from (select * from no_ddl left join (select d, count(*) n from u group by d) g on k = d) j",
                "select c as x from padded",
                "select a as x from t group by a with rollup",
                "select b as x from t where b > 0 group by a, b grouping sets ((a, b), (a))",
                "select nvl(b, -1) as x from t group by nvl(b, -1) with cube",
                "select nvl(a, b) as x from t group by a, b with cube"
            })
    void mayBeNull(String query) {
        assertThat(excludesNull(query)).isFalse();
    }

    private static boolean excludesNull(String query) {
        BoundStatement statement = Bound.statement(DDL, "select x from (" + query + ") q");
        Relation.Block block = (Relation.Block) statement.results().get(0);
        return new Nullability(statement, Statistics.NONE)
                .excludesNull(block, block.syntax().items().get(0).expression());
    }
}
