package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.hivetune.cli.Invocation;
import dev.hivetune.optimize.Rules;
import dev.hivetune.rewrite.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @Test
    void fixRepairsSpellingAndNothingElse() throws IOException {
        Path file = folder.resolve("a.hql");
        Files.writeString(file, "\uFEFF-- ‘note’\r\nselect ‘a’， count(distinct a) from t group by k");

        assertThat(Invocation.of(folder, "check", "a.hql").out()).contains("a.hql:2:8: error", "a.hql:2:13: warning");
        Invocation run = Invocation.of(folder, "check", "--fix", "a.hql");

        assertThat(file).hasContent("\uFEFF-- ‘note’\r\nselect 'a', count(distinct a) from t group by k");
        assertThat(run.out()).contains("[distinct-bottleneck]").doesNotContain("[typographic-punctuation]");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void fixPrintsStandardInputRepaired() {
        Invocation run = Invocation.withInput("select ’1′;", folder, "check", "--fix", "-");
        assertThat(run.out()).isEqualTo("select '1';");
        assertThat(run.exitCode()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"select ‘a’", "select 1，2", "select\u00a01"})
    void runRefusesPastedTextAndNamesTheFix(String sql) {
        Invocation run = Invocation.of(folder, "run", "--warehouse", "warehouse", "-e", sql);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("hivetune check --fix");
    }

    @Test
    void sarifPlacesEachFindingByUri() throws IOException {
        Files.writeString(folder.resolve("a b#1.hql"), SLOW);
        JsonObject run = JsonParser.parseString(Invocation.of(folder, "check", "--format", "sarif", "./a b#1.hql")
                        .out())
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject();

        assertThat(run.get("tool").toString()).contains("\"id\":\"distinct-bottleneck\"");
        assertThat(run.get("results").toString().replace("\"", ""))
                .startsWith("[{ruleId:distinct-bottleneck,level:warning,message:{text:")
                .contains("{artifactLocation:{uri:a%20b%231.hql},region:{startLine:1,startColumn:11,");
    }

    @Test
    void rulesShowsTheManualsPageOfEveryRule() throws IOException {
        String list = Invocation.of(folder, "rules").out();
        for (Rule rule : Rules.ALL) {
            assertThat(list).containsPattern("(?m)^" + rule.name() + " +\\S");
            assertThat(Invocation.of(folder, "rules", rule.name()).out())
                    .isSubstringOf(Files.readString(Path.of("../docs/rules", rule.name() + ".md")))
                    .endsWith(rule.manual().safety())
                    .containsSubsequence("## What", "## Why", "## Example", "## Safety");
        }
        assertThat(Invocation.of(folder, "rules", "../x").err()).contains("there is no rule");
    }
}
