package dev.hivetune.hivetests;

import dev.hivetune.testing.RecordedAnswer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The recorded answers really are Hive's. Asking for all takes minutes, so that needs {@code -Devery=1}. */
class RecordedAnswersOnHiveTest {
    private static final int EVERY = Integer.getInteger("every", 16);

    @Test
    void hiveGivesTheRecordedRows() {
        List<RecordedAnswer> answers = RecordedAnswer.TOPICS.stream()
                .flatMap(topic -> RecordedAnswer.on(topic).stream())
                .toList();
        try (HiveSession hive = HiveServer.HIVE4.connect()) {
            hive.run(
                    "create database recorded; use recorded; set hive.vectorized.execution.enabled=false; set hive.local.time.zone=UTC");
            hive.run(RecordedAnswer.tables());
            for (int i = 0; i < answers.size(); i++) {
                RecordedAnswer answer = answers.get(i);
                if (answer.changesSession()) {
                    hive.run(answer.statement());
                } else if (i % EVERY == 0) {
                    answer.check(hive.execute(answer.statement().replaceFirst(";$", ""))
                            .orElseThrow()
                            .rows());
                }
            }
        }
    }
}
