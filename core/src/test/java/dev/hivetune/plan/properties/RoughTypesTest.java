package dev.hivetune.plan.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the quick inference to the types that Hive's own functions give. */
class RoughTypesTest {
    private static final String DDL = """
            create table t (i int, m decimal(10,2), d double, f float, s string, ts timestamp, dt date, b binary,
              ds array<double>, kv map<string,timestamp>, st struct<n:int,at:timestamp,x:double>);
            """;

    private static final List<String> EXPRESSIONS = List.of("""
            i / 2; m / 2; m / d; i * 1.5; i * 1e3; i + s; -s; -d; i % 2; m * i; i div 2; f + 1; cast(s as float); 1.5d; 2L;
            sqrt(i); ln(m); pow(i, 2); round(m, 1); round(d); round(s); abs(i); abs(s); sign(i); sign(m); pmod(d, 2); floor(d);
            if(i > 0, d, null); nvl(i, d); coalesce(null, ts); case when i > 0 then m else f end; greatest(i, m); nullif(d, 0);
            months_between(dt, dt); from_utc_timestamp(ts, 'UTC'); dt + interval 1 hour; ts - interval 1 day; to_date(ts);
            date_add(dt, 1); year(ts); unhex(s); hex(b); b; length(s); concat(d, ''); ds[0]; size(ds); kv['a']; map_keys(kv)[0];
            map_values(kv); st; st.n; st.at; st.x; struct(i, d).col1; struct(i, d).col2; named_struct('a', ts, 'b', i).a;
            array(i, d); map(s, d)[s]; split(s, ','); sort_array(ds); sum(i) over (); sum(s) over (); sum(m) over ();
            avg(i) over (); avg(m) over (); max(ts) over (); stddev(i) over (); collect_set(f) over (); count(d) over ()
            """.strip().split(";\\s+"));

    @Test
    void tellsTheFamiliesThatHazardsAskFor(@TempDir Path folder) {
        String query = "select " + String.join(", ", EXPRESSIONS) + " from t";
        BoundStatement bound = Binder.bind(
                        ScriptParser.parse(new Source("types", DDL + query)), new Catalog(Settings.of(Target.HIVE4)))
                .get(1);
        RoughTypes types = new RoughTypes(bound);
        try (LocalEngine engine = LocalEngine.open(EngineOptions.in(folder))) {
            engine.run(DDL);
            List<ResultColumn> exact = engine.query(query).columns();
            for (int i = 0; i < EXPRESSIONS.size(); i++) {
                assertThat(families(types.of(
                                bound.results().get(0).columns().known().get(i))))
                        .as("%s, which is %s", EXPRESSIONS.get(i), exact.get(i).type())
                        .isEqualTo(families(RoughType.parse(exact.get(i).type())));
                assertThat(types.of(bound.results().get(0).columns().known().get(i))
                                .number()
                                .orElse(exact.get(i).type()))
                        .as(EXPRESSIONS.get(i))
                        .isEqualTo(exact.get(i).type());
            }
        }
    }

    private static List<Family> families(RoughType type) {
        return Stream.of(Family.FLOATING, Family.TIMESTAMP, Family.DATE, Family.BINARY, Family.COMPLEX, Family.UNKNOWN)
                .filter(type::holds)
                .toList();
    }
}
