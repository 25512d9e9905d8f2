package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.remote.Command;
import dev.hivetune.testing.Pair;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A saved counterexample runs on real Hive, and the two scripts differ there too. */
class CounterexampleOnHiveTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a NULL counted as a value",
                "an array's elements",
                "a key that the DDL does not promise, beside one that it does",
                "two placeholders are two values",
                "INTO for OVERWRITE"
            })
    void showsTheDifference(String title) {
        Pair pair = Pair.all().stream()
                .filter(candidate -> candidate.title().equals(title))
                .findFirst()
                .orElseThrow();
        String database;
        try (Verifier verifier = new Verifier()) {
            database = ((Verdict.Different) pair.verify(verifier)).asHiveQl();
        }
        String written = pair.first().startsWith("insert") ? "select * from daily" : "";
        assertThat(rows(HiveServer.HIVE4, database + pair.first() + written))
                .isNotEqualTo(rows(HiveServer.HIVE4, database + pair.second() + written));
    }

    @Test
    void oneForNoTargetRunsOnEveryHive(@TempDir Path folder) throws IOException {
        String first = "select count(visitor) from counterexample_visits";
        String second = "select count(*) from counterexample_visits";
        Files.writeString(folder.resolve("first.hql"), first);
        Files.writeString(folder.resolve("second.hql"), second);
        Command.run(folder, "verify", "first.hql", "second.hql", "--counterexample", "database.hql");
        String database = Files.readString(folder.resolve("database.hql"));

        HiveServer.onEach(
                server -> assertThat(rows(server, database + first)).isNotEqualTo(rows(server, database + second)));
    }

    private static List<String> rows(HiveServer server, String script) {
        try (HiveSession session = server.connect()) {
            List<HiveSession.Answer> answers = session.run(script);
            return answers.get(answers.size() - 1).sorted().rows();
        }
    }
}
