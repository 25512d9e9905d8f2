package dev.hivetune.plan.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.testing.Bound;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniqueKeysTest {
    private static final String DDL = "create table t (a int, b int, c int, primary key (a) disable);";

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            select a, b from t => none
            select a, b, count(*) n from t group by a, b => [a, b]
            select a, count(*) n from t group by a, b => none
            select a + 1 as x, count(*) n from t group by a + 1 => [x]
            select a, b from t group by a, b with cube => none
            select a, 1 as one from t group by 1 => none
            select count(*) n from t => []
            select distinct a, b from t => [a, b]
            select x as y, n from (select a as x, count(*) n from t group by a) g where n > 1 => [y]
            select * from (select a, max(b) m from t group by a) g => [a]
            select m from (select a, max(b) m from t group by a) g => none
            select g.a from (select distinct a from t) g join t on g.a = t.a => none
            select g.a from (select distinct a from t) g left semi join t on g.a = t.a => [a]
            select a from (select distinct a from t) g lateral view explode(array(1, 2)) e as x => none
            select a from t union select b from t => [a]
            select a from t union select b from t union all select c from t => none
            select b, c from (select *, row_number() over (partition by b order by c) n from t) r where n = 1 => [b]
            select b, c from (select *, row_number() over (partition by b order by c) n from t) r where n <= 2 => none
            select b, c from (select *, rank() over (partition by b order by c) n from t) r where n = 1 => none
            """)
    void onlyTheQueryMakesAKey(String query, String expected) {
        BoundStatement statement = Bound.statement(DDL, query);
        List<String> keys = new UniqueKeys(statement)
                .of(statement.results().get(0)).stream()
                        .map(key ->
                                key.stream().map(Column::name).sorted().toList().toString())
                        .toList();
        assertThat(keys.isEmpty() ? "none" : String.join(" ", keys)).isEqualTo(expected);
    }
}
