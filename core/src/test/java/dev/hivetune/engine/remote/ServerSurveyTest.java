package dev.hivetune.engine.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.catalog.statistics.StatisticsSnapshot;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.remote.metadata.ServerSurvey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a survey makes of answers that the tests' real servers do not give. */
class ServerSurveyTest {
    private static final TableName TABLE = new TableName("default", "t");
    private static final String DESCRIBE = "DESCRIBE FORMATTED `default`.`t`";
    private static final String EXTENDED = "SHOW TABLE EXTENDED IN `default` LIKE `t`";
    private static final String LIST = "dfs -ls -R 'hdfs://cluster/t'";
    private static final String ANALYZED =
            "|numRows|10\n|COLUMN_STATS_ACCURATE|{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"x\":\"true\"}}\n";
    private static final String TRANSACTIONAL = "|transactional|TRUE\n";

    private final Map<String, String> answers = new HashMap<>();
    private final List<String> notices = new ArrayList<>();

    @Test
    void aDescriptionInAnUnknownLayoutIsAnError() {
        answers.put(DESCRIBE, "{\"columns\": [{\"name\": \"x\", \"type\": \"int\"}]}");

        assertThatThrownBy(this::outline).isInstanceOf(EngineException.class).hasMessageContaining("unknown layout");
    }

    @Test
    void figuresInAnUnknownLayoutAreAStatedGap() throws IOException {
        describe(100, ANALYZED);
        holds(100);
        answers.put(DESCRIBE + " `x`", "nulls: 0, values: 3");

        assertThat(outline().size().rows()).hasValue(10);
        assertThat(notices).containsExactly("default.t: the column x was analyzed, but its figures could not be read");
    }

    @Test
    void aSizeThatIsRefusedIsAStatedGap() throws IOException {
        describe(100, ANALYZED);

        assertThat(outline().size()).isEqualTo(TableStatistics.Size.UNKNOWN);
        assertThat(notices).containsExactly("default.t: the server did not tell its size");
    }

    /** Each listed folder holds one file of 100 bytes, or with a star of 30. The last was written at 2000. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            compacted            | 200 | 1000 | delta_1_1_0 delta_2_2_0 base_2*       | 30
            aborted insert       | 100 | 1000 | delta_1_1_0 delta_2_2_0               | 100
            aborted overwrite    | 200 | 1000 | delta_1_1_0 delta_2_2_0 base_3*       | 200
            streamed since       | 100 | 3000 | delta_1_1_0 delta_2_11                | 200
            only ever streamed   | 0   | 1000 | delta_1_10 delta_11_20                | 200
            recorded with the old| 130 | 1000 | delta_1_1_0 base_2*                   | 30
            """)
    void aTransactionalTableIsSizedByItsListingAndItsRecord(
            String history, long recorded, long abortedAt, String folders, long bytes) throws IOException {
        describe(recorded, TRANSACTIONAL);
        answers.put("SHOW TRANSACTIONS", "Transaction ID|Transaction State|Started Time\n7|ABORTED|" + abortedAt);
        answers.put(EXTENDED, "tableName:t\nlastUpdateTime:2000");
        answers.put(
                LIST,
                Stream.of(folders.split(" ", -1))
                        .map(folder -> """
                                drwxrwx---+  - hive domain users    0 2026-03-01 10:00 hdfs://cluster:8020/t/%1$s
                                -rw-rw----+  3 hive domain users  %2$d 2026-03-01 10:00 hdfs://cluster:8020/t/%1$s/bucket_00000
                                """.formatted(folder.replace("*", ""), folder.endsWith("*") ? 30 : 100))
                        .collect(Collectors.joining()));

        assertThat(outline().size().bytes()).as(history).hasValue(bytes);
        assertThat(notices).isEmpty();
    }

    @Test
    void rowsCountedWithTheirDeletionsAreUnknown() throws IOException {
        describe(150, TRANSACTIONAL + ANALYZED);
        answers.put(LIST, """
                -rw-r--r--   3 hive hive 100 2026-03-01 10:00 hdfs://cluster/t/base_1/bucket_00000
                -rw-r--r--   3 hive hive  50 2026-03-01 10:00 hdfs://cluster/t/delete_delta_2_2_0/bucket_00000""");

        assertThat(outline().size()).satisfies(size -> {
            assertThat(size.bytes()).hasValue(150);
            assertThat(size.rows()).isEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource({"100, 300, 100", "300, 100, 100", "0, 100, -1"})
    void whereListingIsForbiddenTheRecordStandsIn(long recorded, long onDisk, long bytes) throws IOException {
        describe(recorded, TRANSACTIONAL);
        holds(onDisk);

        assertThat(outline().size().bytes().orElse(-1)).isEqualTo(bytes);
        assertThat(notices).first().asString().contains("would not list its files");
    }

    @Test
    void theFileOfAServerWithoutAVersionCanBeRead() throws IOException {
        try (MockServer server = new MockServer("Unknown", 10, statement -> Optional.empty());
                ServerSurvey survey = new ServerSurvey(server.options(), notices::add)) {
            String file = StatisticsFile.format(new StatisticsSnapshot(survey.server(), List.of()));

            assertThat(StatisticsFile.parse(file).server().orElseThrow().target())
                    .isEqualTo(Target.ANY_HIVE);
        }
    }

    private void describe(long recordedBytes, String parameters) {
        answers.put(DESCRIBE, """
                x|int|
                # Detailed Table Information||
                Database:|default|
                Location:|hdfs://cluster/t|
                Table Parameters:||
                |numFiles|%d
                |totalSize|%d
                """.formatted(recordedBytes / 100, recordedBytes) + parameters);
    }

    private void holds(long bytes) {
        answers.put(EXTENDED, "tableName:t\ntotalNumberFiles:1\ntotalFileSize:" + bytes);
    }

    private TableStatistics outline() throws IOException {
        try (MockServer server = new MockServer("3.1.3", 10, statement -> Optional.ofNullable(answers.get(statement)));
                ServerSurvey survey = new ServerSurvey(server.options(), notices::add)) {
            return survey.outline(TABLE).orElseThrow();
        }
    }
}
