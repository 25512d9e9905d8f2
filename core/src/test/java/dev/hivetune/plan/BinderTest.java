package dev.hivetune.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    private static final String SCHEMA = """
            create table t (a int, b string, s struct<f:int>) partitioned by (day string);
            create table u (a bigint, c date);
            """;

    /** Each script's last statement is a query; the expected text is where its result columns come from. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            select b, T.A, day from t => b=default.t:string a=default.t:int day=default.t:string
            select * from u => a=default.u:bigint c=default.u:date
            select x from nowhere => x=default.nowhere:?
            select b, x from t join nowhere => b=default.t:string x=default.nowhere:?
            select x from nowhere join elsewhere => x=?
            select q.x from (select * from nowhere) q => x=default.nowhere:?
            select z from (select a from u) q (z) => z=default.u:bigint
            with t as (select c as b from u) select b from t => b=default.u:date
            select a from t union all select a from u => a=default.t:int|default.u:bigint
            select s.f, a + 1 from t => f=computed _c1=computed
            select a from t left semi join u on t.a = u.a => a=default.t:int
            select e from t lateral view explode(array(1)) v as e => e=?
            use other; create table t (b double); select b from t => b=other.t:double
            create view v (n) as select c from u; use other; select n from default.v => n=default.u:date
            create table w as select c, 1 one from u; select * from w => c=default.w:date one=default.w:?
            create table w like u; select c from w => c=default.w:date
            alter table u change c d decimal first; alter table u rename to w; select * from w => d=default.w:decimal(10,0) a=default.w:bigint
            alter table u replace columns (e int); alter table u add columns (f float); select * from u => e=default.u:int f=default.u:float
            create temporary table u (c int); select c from u => c=default.u:int
            create temporary table u (c int); drop table u; select c from u => c=default.u:date
            create table if not exists u (c int); select c from u => c=default.u:date
            drop table u; select c from u => c=default.u:?
            set hivevar:name=default.u; select c from ${name} => c=default.u:date
            set system:name=u; select c from ${system:name} => c=default.u:date
            create table ${A}.x (c int); select c from ${a}.x => c=${a}.x:?
            """)
    void tracesColumnsToTheirOrigin(String script, String expected) {
        BoundStatement statement = last(script);
        assertThat(statement.bindings().problems()).isEmpty();
        assertThat(statement.results().get(0).columns().known().stream()
                        .map(column -> column.name() + "=" + describe(column.origin(), statement.bindings()))
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            select nope from t => there is no column nope
            select u.b from t join u => there is no column u.b
            select a from t join u => more than one column is called a
            """)
    void reportsNamesThatTheSchemaRulesOut(String script, String message) {
        assertThat(last(script).bindings().problems())
                .extracting(Problem::message)
                .containsExactly(message);
    }

    /** The name under test is the last one in the innermost block. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            select 1 from t where exists (select 1 from u where c = b) => OUTER
            select 1 from t where exists (select 1 from u where 1 = a) => INPUT
            select 1 from t where exists (select 1 from nowhere where 1 = b) => INPUT_OR_OUTER
            select a + 1 as a from t order by a => RESULT
            select count(a) as a from t having count(a) > 1 => INPUT
            """)
    void knowsHowFarANameReaches(String script, Reference.Reach reach) {
        BoundStatement statement = last(script);
        List<Reference> references = statement.blocks().get(0).expressions().stream()
                .flatMap(statement.bindings()::referencesIn)
                .toList();
        assertThat(references.get(references.size() - 1).reach()).isEqualTo(reach);
    }

    @Test
    void spellingIsNoPartOfAMeaning() {
        BoundStatement statement =
                last("select substr(b, 1, 2), SUBSTR( (t.B),1,2), substr(b, 1, 3), substr(b, 1, '2') from t");
        List<CanonicalExpression> meanings = statement.blocks().get(0).expressions().stream()
                .map(statement.bindings()::canonical)
                .toList();
        assertThat(meanings.get(0)).isEqualTo(meanings.get(1)).isNotIn(meanings.get(2), meanings.get(3));
    }

    private static BoundStatement last(String script) {
        List<BoundStatement> bound = Binder.bind(
                ScriptParser.parse(new Source("test", SCHEMA + script)), new Catalog(Settings.of(Target.HIVE4)));
        return bound.get(bound.size() - 1);
    }

    private static String describe(Origin origin, Bindings bindings) {
        if (origin instanceof Origin.Stored stored) {
            return stored.table() + ":" + stored.type().orElse("?");
        }
        if (origin instanceof Origin.Passed passed) {
            return passed.from().stream()
                    .map(column -> describe(column.origin(), bindings))
                    .collect(joining("|"));
        }
        return origin instanceof Origin.Computed computed
                ? bindings.column(computed.expression())
                        .map(column -> describe(column.origin(), bindings))
                        .orElse("computed")
                : "?";
    }
}
