package dev.hivetune.hivetests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.KnownSparkSettings;
import dev.hivetune.rules.settings.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds what the findings say about Spark to the real ones. */
class SparkFindingsTest {
    @Test
    void theListOfSettingsIsTrue() {
        Set<String> real = new HashSet<>();
        for (SparkServer server : SparkServer.values()) {
            List<List<String>> reply = server.ask("settings", "", "");
            real.addAll(reply.get(1));
            assertThat(KnownSparkSettings.refusedBy(server.target()).entrySet().stream()
                            .map(entry -> entry.getKey() + "=" + entry.getValue()))
                    .containsExactlyInAnyOrderElementsOf(reply.get(2));
        }
        assertThat(real).containsAll(KnownSparkSettings.COMMON).doesNotContainAnyElementsOf(KnownSparkSettings.IGNORED);
        assertThat(real)
                .as("the real names that would count as misspelt")
                .filteredOn(name -> Spelling.nearest(name, List.of(KnownSparkSettings.COMMON))
                        .isPresent())
                .isSubsetOf(KnownSparkSettings.COMMON);
    }

    @Test
    void onlyARemovedSettingWithAnotherValueIsRefused() {
        SparkServer.onEach(server -> {
            try (SparkSqlSession session = server.connect()) {
                session.run("set spark.sql.shuffle.partition=1; set spark.sql.fromJsonForceNullableSchema=true");
                assertThatThrownBy(() -> session.run("set spark.sql.fromJsonForceNullableSchema=false"))
                        .hasMessageContaining("was removed");
            }
        });
    }

    /** The last column has the plan's steps that matter here, from the result down. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            select /*+ COALESCE(1) */ * from t join u on t.a = u.a => Coalesce SortMergeJoin hashpartitioning hashpartitioning
            select /*+ REPARTITION(1) */ * from t join u on t.a = u.a => SinglePartition SortMergeJoin hashpartitioning hashpartitioning
            select b, count(*) from (select /*+ REPARTITION(1) */ * from t) group by b => SinglePartition
            select rank() over (partition by b order by a) from (select /*+ REPARTITION(1) */ * from t) => Window SinglePartition
            select rank() over (order by a) from t => Window SinglePartition
            select * from (select rank() over (order by a) n from t) where n <= 10 => Window WindowGroupLimit SinglePartition WindowGroupLimit
            select * from t where (a, b) not in (select a, b from u) => BroadcastNestedLoopJoin
            select * from t where a not in (select a from u) => BroadcastHashJoin
            select /*+ BROADCAST(u) */ * from t join u on t.a = u.a => BroadcastHashJoin
            """)
    void plansWithoutBroadcasts(String query, String steps) {
        SparkServer.onEach(server -> {
            try (SparkSqlSession session = server.connect()) {
                session.run("""
                        set spark.sql.autoBroadcastJoinThreshold=-1;
                        create temporary view t as select nullif(id, 3) a, id % 7 b from range(0, 100, 1, 4);
                        create temporary view u as select nullif(id, 4) a, id % 5 b from range(0, 10, 1, 4);
                        """);
                String plan =
                        String.join("\n", session.run("explain " + query).get(0).rows());
                assertThat(Pattern.compile("\\b(?:Coalesce|\\w+Join|hashpartitioning|SinglePartition|Window\\w*)\\b")
                                .matcher(plan)
                                .results()
                                .map(MatchResult::group)
                                .collect(joining(" ")))
                        .as(plan)
                        .isEqualTo(steps);
            }
        });
    }
}
