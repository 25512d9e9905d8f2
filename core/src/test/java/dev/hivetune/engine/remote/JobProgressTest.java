package dev.hivetune.engine.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobProgressTest {
    private final List<String> shown = new ArrayList<>();
    private final JobProgress progress = new JobProgress(shown::add);

    @Test
    void mapReduceTellsItsProgressInTheLog() {
        progress.update(
                List.of(
                        "INFO  : Compiling command(queryId=a): select 1",
                        "INFO  : Launching Job 1 out of 2",
                        "INFO  : 2026-03-01 08:42:55,101 Stage-1 map = 0%,  reduce = 0%",
                        "INFO  : 2026-03-01 08:43:55,101 Stage-1 map = 0%,  reduce = 0%, Cumulative CPU 1.2 sec"),
                List.of());

        assertThat(shown).containsExactly("Launching Job 1 out of 2", "Stage-1 map = 0%, reduce = 0%");
    }

    @Test
    void tezIsAskedOnlyOnceItsJobRuns() {
        progress.update(List.of("INFO  : Tez session hasn't been created yet. Opening session"), List.of());
        assertThat(progress.wantsVertices()).isFalse();

        progress.update(List.of("INFO  : Status: Running (Executing on YARN cluster)"), List.of());
        assertThat(progress.wantsVertices()).isTrue();

        progress.update(
                List.of(),
                List.of(
                        List.of("Map 1 ....    ", "container", "RUNNING", "8", "3"),
                        List.of("Reducer 2", "container", "INITED", "-1", "0")));
        assertThat(shown).last().isEqualTo("Map 1: 3/8, Reducer 2: 0/?");
    }
}
