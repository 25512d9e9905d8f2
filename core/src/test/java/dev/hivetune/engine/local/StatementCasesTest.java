package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the scripts in {@code engine/statements}. After a statement, each line {@code --> a|b} is a row that it yields,
 * and {@code --! text} is part of its error. The rows are those that Hive 4.0.1 gives.
 */
class StatementCasesTest {
    @TempDir
    Path warehouse;

    static List<Path> scripts() throws Exception {
        return Folders.children(Path.of(
                StatementCasesTest.class.getResource("/engine/statements").toURI()));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void eachStatementDoesWhatItsCommentsSay(Path file) throws IOException {
        Source script = new Source(file.getFileName().toString(), Files.readString(file));
        List<Span> statements = ScriptParser.split(script);
        try (Engine engine = LocalEngine.open(warehouse)) {
            for (int i = 0; i < statements.size(); i++) {
                Span statement = statements.get(i);
                int next = i + 1 < statements.size()
                        ? statements.get(i + 1).start()
                        : script.text().length();
                check(
                        engine,
                        script.position(statement.start()).toString(),
                        script.text(statement),
                        script.text(new Span(statement.end(), next)));
            }
        }
    }

    private static void check(Engine engine, String place, String sql, String comments) {
        List<String> errors = marked(comments, "--! ");
        if (!errors.isEmpty()) {
            assertThatThrownBy(() -> engine.run(sql), place)
                    .as(place)
                    .isInstanceOf(EngineException.class)
                    .hasMessageContaining(errors.get(0));
            return;
        }
        List<String> rows = new ArrayList<>();
        org.assertj.core.api.Assertions.assertThatCode(
                        () -> engine.run(sql).forEach(result -> rows.addAll(result.lines())))
                .as(place)
                .doesNotThrowAnyException();
        if (sql.startsWith("SELECT")) {
            Collections.sort(rows);
        }
        assertThat(rows).as(place).isEqualTo(marked(comments.replace('|', '\t'), "--> "));
    }

    private static List<String> marked(String comments, String mark) {
        return comments.lines()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }
}
