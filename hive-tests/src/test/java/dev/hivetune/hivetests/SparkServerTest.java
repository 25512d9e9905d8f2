package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.hivetests.HiveSession.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;

class SparkServerTest {
    @Test
    void aSessionGivesRowsLabelsTypesAndTaskTimes() {
        SparkServer.onEach(server -> {
            try (SparkSqlSession session = server.connect()) {
                session.takeStages();

                assertThat(session.run("set a.b=1; select count(id), cast(null as string) as s from range(3)"))
                        .containsExactly(new Answer(List.of("count(id) bigint", "s string"), List.of("3\tNULL")));
                SparkStages stages = session.takeStages();
                assertThat(stages.criticalPathSeconds())
                        .isPositive()
                        .isLessThanOrEqualTo(stages.allTasksSeconds() + 1e-9);
                assertThat(session.run("select version()").get(0).rows().get(0))
                        .startsWith(server.target().version() + ".");
                assertThatThrownBy(() -> session.run("select missing")).hasMessageContaining("UNRESOLVED_COLUMN");
            }
        });
    }

    @Test
    void theParserJudgesATextWithoutItsTables() {
        SparkServer.onEach(server -> {
            assertThat(server.syntaxErrorIn("select a from (select a from missing)"))
                    .isEmpty();
            assertThat(server.syntaxErrorIn("select a from t where a in")).isPresent();
        });
    }
}
