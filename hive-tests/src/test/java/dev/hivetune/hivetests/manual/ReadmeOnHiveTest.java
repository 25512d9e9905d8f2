package dev.hivetune.hivetests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.HiveSession;
import dev.hivetune.hivetests.remote.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs what the READMEs show and what their commands optimize, before and after, on each server. */
class ReadmeOnHiveTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern OPTIMIZED = Pattern.compile("hivetune optimize (examples\\S*)");

    private record Rewrite(String before, String after) {}

    @TempDir
    Path scratch;

    @Test
    void eachScriptGivesTheSameRowsBeforeAndAfter() throws IOException {
        Set<Rewrite> rewrites = new LinkedHashSet<>();
        for (String readme : List.of("README.md", "README.zh-CN.md")) {
            List<Block> blocks = Page.read(PROJECT.resolve(readme)).blocks();
            rewrites.addAll(shown(blocks));
            rewrites.addAll(printed(blocks));
        }
        String tables = Files.readString(PROJECT.resolve("examples/schema.hql"))
                + Files.readString(PROJECT.resolve("examples/data.hql"));

        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                session.run(tables);
                session.run("SET hivevar:day=2026-03-01");
                Map<String, List<HiveSession.Answer>> known = new HashMap<>();
                Function<String, List<HiveSession.Answer>> answers = script -> known.computeIfAbsent(
                        script,
                        text -> session.run(text).stream()
                                .map(HiveSession.Answer::sorted)
                                .toList());
                for (Rewrite rewrite : rewrites) {
                    assertThat(answers.apply(rewrite.after()))
                            .as(rewrite.after())
                            .isEqualTo(answers.apply(rewrite.before()))
                            .isNotEmpty()
                            .noneMatch(answer -> answer.rows().isEmpty());
                }
            }
        });
    }

    /** The blocks of SQL come in pairs. */
    private static List<Rewrite> shown(List<Block> blocks) {
        List<String> scripts = blocks.stream()
                .filter(block -> block.language().equals("sql"))
                .map(Block::text)
                .toList();
        assertThat(scripts.size()).isPositive().isEven();
        return Stream.iterate(0, i -> i < scripts.size(), i -> i + 2)
                .map(i -> new Rewrite(scripts.get(i), scripts.get(i + 1)))
                .toList();
    }

    private List<Rewrite> printed(List<Block> blocks) throws IOException {
        List<String> paths = blocks.stream()
                .flatMap(block -> OPTIMIZED.matcher(block.text()).results())
                .map(command -> command.group(1))
                .toList();
        assertThat(paths).isNotEmpty();
        List<Rewrite> rewrites = new ArrayList<>();
        for (String path : paths) {
            rewrites.addAll(optimized(path));
        }
        return rewrites;
    }

    /** In a copy, and as the README does it: with no target. */
    private List<Rewrite> optimized(String path) throws IOException {
        Path copy = Files.createTempDirectory(scratch, "reader");
        List<Path> files = ManualTest.copyExamples(copy);
        Command.run(copy, "optimize", path, "--write").succeeded();
        List<Rewrite> changed = new ArrayList<>();
        for (Path file : files) {
            changed.add(new Rewrite(Files.readString(PROJECT.resolve(file)), Files.readString(copy.resolve(file))));
        }
        changed.removeIf(rewrite -> rewrite.before().equals(rewrite.after()));
        assertThat(changed).as("what optimize changes in %s", path).isNotEmpty();
        return changed;
    }
}
