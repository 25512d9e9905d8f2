package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.testing.Pair;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import java.util.List;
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
        assertThat(rows(database + pair.first() + written)).isNotEqualTo(rows(database + pair.second() + written));
    }

    private static List<String> rows(String script) {
        try (HiveSession session = HiveServer.HIVE4.connect()) {
            List<HiveSession.Answer> answers = session.run(script);
            return answers.get(answers.size() - 1).sorted().rows();
        }
    }
}
