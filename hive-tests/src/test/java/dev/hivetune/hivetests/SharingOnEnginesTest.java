package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.hivetests.HiveSession.Answer;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.sharing.SharingPlan;
import dev.hivetune.sharing.SharingPlanner;
import dev.hivetune.sharing.WorkCollector;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A plan's new job runs on each engine, and its table gives back the values that a copy is most likely to change. */
class SharingOnEnginesTest {
    private static final String DDL = """
            create database if not exists sharing;
            create table sharing.raw (k int, d string, ts string, dt string) stored as parquet;
            """;
    private static final String ROWS = """
            insert into sharing.raw values (1, '0.0', '1969-12-31 23:59:59.5', '%s'), (2, '0.0', null, null),
              (3, '0.0', '1900-01-02 00:00:00.123456', '2020-01-01'), (4, '-0.0', null, null)""";
    private static final String JOB = """
            with typed as (select k, d, cast(ts as timestamp) ts, cast(dt as date) dt from sharing.raw)
            select k, cast(d as string), ts, dt, l, hex(s)
            from (select k, cast(min(d) as double) d, min(ts) ts, min(dt) dt, array(k, cast(null as int)) l, concat('\\\\N', '\\n') s
                  from typed group by k) latest
            order by k""";

    @Test
    void onHive() {
        HiveServer.onEach(server -> assertKeepsRows(server, "1500-01-01"));
    }

    /** Spark refuses to write an older date to Parquet. */
    @Test
    void onSpark() {
        SparkServer.onEach(server -> assertKeepsRows(server, "1600-01-01"));
    }

    private static void assertKeepsRows(TestServer server, String oldDate) {
        SharingPlan plan = planFor(server.target());
        SharingPlan.ReaderEdit edit = plan.edits().get(0);
        try (SqlSession session = server.connect()) {
            session.run(DDL + ROWS.formatted(oldDate));
            Answer before = session.execute(JOB).orElseThrow();
            session.run(plan.script()
                    + "drop table sharing.raw; create table sharing.raw (k int, d string, ts string, dt string)");

            assertThat(before.rows()).hasSize(4);
            assertThat(session.execute(edit.edits().applyTo(edit.script()))
                            .orElseThrow()
                            .rows())
                    .isEqualTo(before.rows());
            session.run("drop table " + plan.tableName() + "; drop database sharing cascade");
        }
    }

    private static SharingPlan planFor(Target target) {
        WorkCollector work = new WorkCollector();
        List<Document> jobs = Stream.of("a", "b", "c")
                .map(name -> Document.of(new Source(name, JOB)))
                .toList();
        try (Optimizer optimizer = new Optimizer(Options.of(target).withSchema(List.of(new Source("ddl", DDL))))) {
            jobs.forEach(optimizer.batch(jobs, List.of(work))::check);
        }
        SharingPlanner.Proposals proposals =
                SharingPlanner.propose(work, new LineageCollector().lineage(), 1, step -> {});
        assertThat(proposals.unshared()).isEmpty();
        return proposals.plans().get(0);
    }
}
