package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.hivetune.cli.Invocation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check} in CI: the baseline, the exit code, SARIF and the hook. */
class InheritedRepositoryTest {
    private static final String SLOW = "select k,\n  count(distinct a)\nfrom %s\ngroup by k;\n";
    private static final String TRAP = "select a from t where a not in (1, null);\n";

    @TempDir
    Path folder;

    @Test
    void aBaselineSurvivesMovedLinesAndLetsOnlyNewFindingsThrough() throws IOException {
        write("jobs/a.hql", SLOW.formatted("old") + TRAP + "selec 1;\n");
        assertThat(check(".", "--write-baseline", "known.json").exitCode()).isZero();

        String moved =
                "\uFEFF-- new\n\n" + TRAP + "selec 1;\n" + SLOW.formatted("old").indent(4);
        write("jobs/a.hql", moved.replace("\n", "\r\n"));
        Invocation same = Invocation.of(folder.resolve("jobs"), "check", "a.hql", "--baseline", "../known.json");
        assertThat(same.out()).isEmpty();
        assertThat(same.err()).contains("No findings.", "The baseline hides 3 findings.");
        assertThat(same.exitCode()).isZero();

        write("jobs/a.hql", SLOW.formatted("added") + SLOW.formatted("old") + "selec 1;\n");
        write("jobs/b.hql", TRAP);
        Invocation added = check("jobs", "--baseline", "known.json");
        assertThat(added.out().lines().filter(line -> line.startsWith("jobs")))
                .map(line -> line.substring(0, line.indexOf(": ")))
                .containsExactly("jobs/a.hql:2:3", "jobs/b.hql:1:23");
        assertThat(added.err()).contains("has 1 finding that this run no longer found;");
        assertThat(added.exitCode()).isEqualTo(1);
    }

    @Test
    void aNewFindingDoesNotHideBehindAnAcceptedOneWithTheSameCure() throws IOException {
        String dynamic = "insert overwrite table t partition (day) select n, day from u where day = '1';\n";
        write("a.hql", dynamic);
        write("b.hql", dynamic);
        check(".", "--target", "hive3", "--write-baseline", "known.json");

        write("c.hql", dynamic);
        Invocation added = check(".", "--target", "hive3", "--only", "dynamic-partition", "--baseline", "known.json");

        assertThat(added.out()).contains("c.hql:1:").doesNotContain("a.hql", "b.hql");
        assertThat(added.exitCode()).isEqualTo(1);
    }

    @Test
    void aBaselineKeepsTheFindingsOfRulesThatDidNotRun() throws IOException {
        write("a.hql", SLOW.formatted("t") + TRAP);
        check(".", "--write-baseline", "known.json");
        String all = Files.readString(folder.resolve("known.json"));

        Invocation some = check(
                ".", "--only", "distinct-bottleneck", "--baseline", "known.json", "--write-baseline", "known.json");

        assertThat(folder.resolve("known.json")).hasContent(all);
        assertThat(some.err()).doesNotContain("no longer");
    }

    @Test
    void writingABaselineLosesNothingAndStoresNoSecret() throws IOException {
        write("a.hql", "select k, count(distinct a) from t where password = 'Xq7rT2zz' group by k;");
        write("b.hql", TRAP);
        write("gone.hql", TRAP);
        check(".", "--write-baseline", "known.json");
        Files.delete(folder.resolve("gone.hql"));
        write("b.hql", "select 1;");

        check("b.hql", "--write-baseline", "known.json");

        assertThat(folder.resolve("known.json"))
                .content()
                .contains("a.hql")
                .doesNotContain("b.hql", "gone", "Xq7rT2zz");
        assertThat(check("--write-baseline", "b.hql", "a.hql").err()).contains("cannot replace b.hql");
        assertThat(folder.resolve("b.hql")).hasContent("select 1;");
        assertThat(check("a.hql", "--baseline", "typo.json").err()).contains("cannot read typo.json: no such file");
        write("known.json", "{\"hivetuneBaseline\": 1, \"findings\": [{\"file\": \"a.hql\"}]}");
        assertThat(check("a.hql", "--baseline", "known.json").err()).contains("lacks its file, rule");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select k, count(distinct a) from t group by k | 0 | 0 | 1 | 1
            select a from t where a not in (1, null)      | 0 | 1 | 1 | 1
            select a from t where a = 1 ${more}           | 0 | 0 | 0 | 1
            selec 1                                       | 0 | 2 | 2 | 2
            """)
    void failsFromTheGivenSeverityOn(String script, int never, int error, int warning, int note) throws IOException {
        write("a.hql", script);

        assertThat(Stream.of("never", "error", "warning", "note")
                        .map(severity -> check("a.hql", "--fail-on", severity).exitCode()))
                .containsExactly(never, error, warning, note);
        assertThat(check("a.hql").exitCode()).isEqualTo(warning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select '😀'，b from t where c = ‘x’;",
                "\uFEFF-- 访客\r\nselect k, count(distinct a)\r\nfrom t group by k;\r\n",
                "#!/bin/sh\nhive -e \"select \\`k\\`, count(distinct a) from $db.t group by \\`k\\`\"\n"
            })
    void aFixInSarifGivesWhatOptimizeDoes(String script) throws IOException {
        write("job", script);

        JsonObject fix = results("job").get(0).getAsJsonArray("fixes").get(0).getAsJsonObject();

        List<Edit> edits = new ArrayList<>();
        Source source = new Source("job", script);
        for (JsonElement element :
                fix.getAsJsonArray("artifactChanges").get(0).getAsJsonObject().getAsJsonArray("replacements")) {
            JsonObject replacement = element.getAsJsonObject();
            edits.add(new Edit(
                    span(replacement.getAsJsonObject("deletedRegion"), source),
                    replacement.getAsJsonObject("insertedContent").get("text").getAsString()));
        }
        assertThat(new Edits(edits).applyTo(source))
                .isNotEqualTo(script)
                .isEqualTo(Invocation.of(folder, "optimize", "job").out());
    }

    @Test
    void sarifHasRangesEscapedBracesAndFingerprintsThatSurviveMovedLines() throws IOException {
        String script = "select a from t where a = 1 ${more};\n" + TRAP + TRAP;
        write("a.sh", "hive <<'END'\n" + script + "END\n");
        List<JsonObject> before = results("a.sh");
        String moved = "\n\nhive <<'END'\n\n" + script.indent(2) + "END\n";
        write("a.sh", moved);
        List<JsonObject> after = results("a.sh");

        assertThat(after.get(0).get("message").toString()).contains("${{more}}");
        Source source = new Source("a.sh", moved);
        JsonObject place = after.get(1).getAsJsonArray("locations").get(0).getAsJsonObject();
        assertThat(source.text(span(place.getAsJsonObject("physicalLocation").getAsJsonObject("region"), source)))
                .isEqualTo("a not in (1, null)");
        assertThat(after.stream().map(result -> result.get("partialFingerprints")))
                .hasSize(3)
                .doesNotContainNull()
                .doesNotHaveDuplicates()
                .isEqualTo(before.stream()
                        .map(result -> result.get("partialFingerprints"))
                        .toList());
    }

    @Test
    void aFixThatWouldShowASecretIsLeftOut() throws IOException {
        write("a.hql", "select k, count(distinct a) from t where password = 'Xq7rT2zz' group by k;");

        assertThat(results("a.hql")).singleElement().asString().doesNotContain("Xq7rT2zz");
    }

    @Test
    void theHooksLeaveOutWhatTheTeamExcludes() throws IOException {
        write("hivetune.toml", "exclude = ['trino/', '*.pg.sql']");
        write("jobs/trino/a.sql", TRAP);
        write("b.pg.sql", TRAP);
        write("export.sql", "create table u (id int) engine=InnoDB;");
        write("c.hql", TRAP);
        List<String> entries = Files.readAllLines(Path.of("../.pre-commit-hooks.yaml")).stream()
                .filter(line -> line.contains("entry: hivetune "))
                .map(line -> line.substring(line.indexOf("check")))
                .toList();

        assertThat(entries).hasSize(2).allSatisfy(entry -> {
            Invocation run = Invocation.of(folder, (entry + " jobs/trino/a.sql b.pg.sql export.sql c.hql").split(" "));
            assertThat(run.out()).contains("c.hql:1:").doesNotContain("a.sql", "b.pg.sql", "syntax-error");
            assertThat(Invocation.of(folder, (entry + " b.pg.sql").split(" ")).exitCode())
                    .isZero();
        });
        assertThat(check("b.pg.sql").exitCode()).isEqualTo(1);
    }

    @Test
    void aPatternMayStartWithADotAndASlashAsReportedPathsDo() throws IOException {
        write("old/a.hql", TRAP);
        write("jobs/old/b.hql", TRAP);

        assertThat(check(".", "--exclude", "./old").out()).contains("b.hql").doesNotContain("a.hql");
    }

    @ParameterizedTest
    @ValueSource(strings = {"target = 'hive9'", "encoding = 'hive9'", "targets = {'*.hql' = 'hive9'}"})
    void aBadValueOfTheTeamsHasItsLine(String line) throws IOException {
        write("a.hql", TRAP);
        write("hivetune.toml", "\n" + line);

        assertThat(check("a.hql").err()).contains("hivetune.toml:2:", "hive9");
    }

    @Test
    void eachPathHasTheEncodingThatTheTeamGivesIt() throws IOException {
        Charset chinese = Charset.forName("GB18030");
        write("hivetune.toml", "[encodings]\n'old/' = 'GB18030'\n'old/new*' = 'UTF-8'\n");
        write("old/new.hql", "select '访客'，1;");
        write("plain.hql", "select '访客'，1;");
        Files.writeString(folder.resolve("old/a.hql"), "select '访客'，1;", chinese);

        assertThat(check(".", "--fix").exitCode()).isZero();

        assertThat(folder.resolve("old/a.hql")).hasBinaryContent("select '访客',1;".getBytes(chinese));
        assertThat(folder.resolve("old/new.hql")).hasBinaryContent("select '访客',1;".getBytes(StandardCharsets.UTF_8));
        assertThat(check("old/a.hql").exitCode()).isZero();
        assertThat(check("plain.hql", "--schema", "old").exitCode()).isZero();
        assertThat(check("old/a.hql", "--encoding", "UTF-8").err()).contains("not UTF-8", "[encodings]");
        write("hivetune.toml", "\n[encodings]\n'old/' = 'Klingon'\n");
        assertThat(check(".").err()).contains("hivetune.toml:2:", "Klingon");
    }

    private List<JsonObject> results(String file) {
        return JsonParser.parseString(check(file, "--format", "sarif").out())
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("results")
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private static Span span(JsonObject region, Source source) {
        return new Span(offset(region, "start", source), offset(region, "end", source));
    }

    private static int offset(JsonObject region, String side, Source source) {
        Position position = new Position(
                source.name(),
                region.get(side + "Line").getAsInt(),
                region.get(side + "Column").getAsInt());
        return IntStream.rangeClosed(0, source.text().length())
                .filter(offset -> source.position(offset).equals(position))
                .max()
                .orElseThrow();
    }

    private Invocation check(String... arguments) {
        return Invocation.of(
                folder, Stream.concat(Stream.of("check"), Stream.of(arguments)).toArray(String[]::new));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
