package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.syntax.Source;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each trap that {@code check} warns of is real on the servers that it names, and its suggestion cures it. */
class HiveBugsTest {
    private static final String SETUP = """
            create database bugs; use bugs;
            create table l stored as orc as select stack(3, 'a', 1, 'b', 1, cast(null as string), 2) as (k, n);
            """;

    /** {@code cured} is the statement as the rule suggests it. */
    private record Trap(String rule, String script, String cured, List<String> rightRows) {}

    private static final String ANTI_JOIN =
            "select l.k from l left join (select k from l where k = 'b') r on l.k = r.k where r.k is null";

    private static final List<Trap> TRAPS = List.of(
            new Trap(
                    "anti-join-null-key",
                    ANTI_JOIN,
                    "set hive.auto.convert.anti.join=false;" + ANTI_JOIN,
                    List.of("NULL", "a")),
            new Trap(
                    "pinned-grouping-key",
                    "select n, count(*) from l where n = 1 group by n with rollup",
                    "select if(grouping(n) = 0, n, null), count(*) from l where n = 1 group by n with rollup",
                    List.of("1\t2", "NULL\t2")),
            new Trap(
                    "text-staging",
                    "create temporary table a as select concat(k, '\\n') s from l where k = 'a'; select length(s) from a",
                    "create temporary table b stored as orc as select concat(k, '\\n') s from l where k = 'a'; select length(s) from b",
                    List.of("2")));

    @Test
    void aRuleSpeaksWhereTheServerIsWrong() {
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect();
                    Optimizer optimizer = new Optimizer(Options.of(Target.valueOf(server.name())))) {
                session.run(SETUP);
                for (Trap trap : TRAPS) {
                    boolean isWrong = !rows(session, trap.script()).equals(trap.rightRows());
                    assertThat(finds(optimizer, trap.rule(), trap.script()))
                            .as("%s on %s", trap.rule(), server)
                            .isEqualTo(isWrong);
                    if (isWrong) {
                        assertThat(rows(session, trap.cured())).as(trap.cured()).isEqualTo(trap.rightRows());
                        assertThat(finds(optimizer, trap.rule(), trap.cured()))
                                .as(trap.cured())
                                .isFalse();
                    }
                }
            }
        });
    }

    @Test
    void strictModeIsLiftedForOneStatementOnly() {
        String insert = "insert into by_day partition (day) select 1, 'x' as day;";
        try (HiveSession session = HiveServer.HIVE2.connect();
                Optimizer optimizer = new Optimizer(Options.of(Target.HIVE2))) {
            session.run(
                    "create database strict_mode; use strict_mode; create table by_day (id int) partitioned by (day string)");

            session.run(optimizer.optimize(new Source("load", insert)).text());

            assertThat(rows(session, "select * from by_day")).containsExactly("1\tx");
            assertThatThrownBy(() -> session.run(insert)).hasMessageContaining("strict mode");
        }
    }

    private static boolean finds(Optimizer optimizer, String rule, String script) {
        return optimizer.check(new Source("trap", script)).stream()
                .anyMatch(found -> found.rule().equals(rule));
    }

    private static List<String> rows(HiveSession session, String script) {
        return session.run(script).get(0).sorted().rows();
    }
}
