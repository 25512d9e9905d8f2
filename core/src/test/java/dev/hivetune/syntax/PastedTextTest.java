package dev.hivetune.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PastedTextTest {
    private static final String FIRST = "CREATE TABLE one (a STRING COMMENT '甲，乙')";
    private static final String SECOND = "  create external table two (b INT COMMENT 'it')";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "表二：每天；凌晨",
                "[77] a request\nhdfs dfs -du /logs/*",
                "don't run this twice",
                "ticket 5; ask first",
                "====== sizes: 5\" ======",
                "update daily",
                "set up by hand",
                "dfs -ls /tmp",
                "#hadoop fs -ls",
                "old form: /*\ncreate table gone (c int)\n*/"
            })
    void everyTableBetweenNotesIsTakenAndTheNotesAreOneError(String note) {
        String text = note + "\n" + FIRST + ";\n" + note + "\n" + SECOND + "; /* the end */";

        for (String saved : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"))) {
            assertThat(tables(saved)).containsExactly("one", "two");
            assertThat(errors(saved)).singleElement().asString().contains("more text that is not SQL starts on line");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "表二\n", "hadoop fs -ls /tmp\n", "2. the other\n"})
    void aTableThatLacksItsSemicolonIsTakenWithAnError(String between) {
        String text = FIRST + "\n" + between + SECOND + ";";

        assertThat(tables(text)).containsExactly("one", "two");
        assertThat(errors(text)).hasSize(1);
    }

    @Test
    void aMisspeltStatementKeepsItsOwnErrorAndNoPartOfItIsTaken() {
        String text = FIRST + "\npartitoned by (day string)\n" + SECOND + ";\nslect 1;\nisnert into t\nselect 1;";

        assertThat(tables(text)).containsExactly("two");
        assertThat(errors(text)).hasSize(3);
        assertThat(parse(text).statements()).noneMatch(Statement.QueryStatement.class::isInstance);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 'a\ncreate table t (a int)\n' from from;",
                "hive -e \"\ncreate table t (a int);\nselect 1;\n\"",
                "show\ncreate table t;",
                "update u set a = '\ncreate table t (a int)';"
            })
    void ddlThatBelongsToOtherTextIsLeftThere(String text) {
        assertThat(parse(text).statements()).hasSize(1);
    }

    private static List<String> tables(String text) {
        return parse(text).statements().stream()
                .filter(Statement.CreateTable.class::isInstance)
                .map(create -> ((Statement.CreateTable) create).name().name().key())
                .toList();
    }

    private static List<String> errors(String text) {
        return parse(text).syntaxErrors().stream().map(Problem::message).toList();
    }

    private static Script parse(String text) {
        return ScriptParser.parse(new Source("test", text));
    }
}
