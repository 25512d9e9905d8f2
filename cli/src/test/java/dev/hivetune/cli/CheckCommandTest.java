package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    private static final String SLOW = "select k, count(distinct a) from t group by k;\n";

    @TempDir
    Path folder;

    @Test
    void showsFindingsWithTheirLine() {
        Invocation run = Invocation.withInput(SLOW, folder, "check", "-");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).matches("<stdin>:1:11: warning: .* \\[distinct-bottleneck]\n  select k, .*\n {12}\\^\n");
    }

    @Test
    void whatHiveAlreadySpreadsIsNoFinding() {
        Invocation run =
                Invocation.withInput("select count(distinct a) from t", folder, "check", "--format", "json", "-");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).isEqualTo("[]\n");
    }

    @Test
    void aSkippedRuleFindsNothing() {
        assertThat(Invocation.withInput(SLOW, folder, "check", "--skip", "distinct-bottleneck", "-")
                        .exitCode())
                .isZero();
    }

    @Test
    void jsonIsOneArrayOverAllFiles() throws IOException {
        Files.writeString(folder.resolve("a.hql"), "select count(distinct a, b), count(distinct c) from t;");
        Files.writeString(folder.resolve("b.hql"), "\n  selec \"x\";" + SLOW);
        Invocation run = Invocation.of(folder, "check", "--format", "json", "a.hql", "b.hql");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(JsonParser.parseString(run.out()).getAsJsonArray())
                .allSatisfy(entry -> assertThat(
                                entry.getAsJsonObject().remove("message").getAsString())
                        .isNotBlank())
                .map(entry -> entry.toString().replace("\"", ""))
                .containsExactly(
                        "{file:a.hql,line:1,column:8,rule:distinct-bottleneck,severity:error}",
                        "{file:b.hql,line:2,column:3,rule:syntax-error,severity:error}",
                        "{file:b.hql,line:2,column:23,rule:distinct-bottleneck,severity:warning}");
    }
}
