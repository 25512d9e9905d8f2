package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SparkStagesTest {
    @Test
    void twoScansRunSideBySideAndTheirJoinWaitsForTheSlower() {
        SparkStages run = new SparkStages(List.of(
                new SparkStages.Stage(List.of("0"), List.of(), 0, 8, 2),
                new SparkStages.Stage(List.of("1"), List.of(), 0, 9, 3),
                new SparkStages.Stage(List.of(), List.of("0", "1"), 2, 4, 1)));

        assertThat(run.allTasksSeconds()).isEqualTo(21);
        assertThat(run.criticalPathSeconds()).isEqualTo(4);
    }

    @Test
    void aScanWaitsForABroadcastButNotForAShuffleThatItDoesNotRead() {
        SparkStages run = new SparkStages(List.of(
                new SparkStages.Stage(List.of(), List.of(), 0, 1, 1),
                new SparkStages.Stage(List.of("0"), List.of(), 0, 4, 4),
                new SparkStages.Stage(List.of(), List.of(), 2, 5, 5)));

        assertThat(run.criticalPathSeconds()).isEqualTo(6);
    }
}
