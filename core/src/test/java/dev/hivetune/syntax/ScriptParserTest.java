package dev.hivetune.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ScriptParserTest {
    static Stream<String> samples() {
        return Stream.of("syntax/hive4.hql", "syntax/beyond-hive4.hql")
                .flatMap(file -> Samples.statements(file).stream());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void parsesAndSpansTheWholeStatement(String sql) {
        Script script = parse("-- before\n" + sql + " ; -- after");
        assertThat(script.syntaxErrors()).isEmpty();
        assertThat(texts(script)).containsExactly(sql);
    }

    @Test
    void splitsOnlyAtSemicolonsThatEndAStatement() {
        Script script = parse("""
                select ';', "a\\";", `x;y` /* ; */ from t; -- it's; a comment
                dfs -rm /logs/*/old;;
                !echo done
                set note=it's fine;
                select '😀' as face, 2""");
        assertThat(texts(script))
                .containsExactly(
                        "select ';', \"a\\\";\", `x;y` /* ; */ from t",
                        "dfs -rm /logs/*/old",
                        "!echo done",
                        "set note=it's fine",
                        "select '😀' as face, 2");
    }

    @Test
    void readsTheKeyAndValueOfASet() {
        Statement.SetVariable set = (Statement.SetVariable)
                parse("SET hivevar:day = 'a;b' -- why\n;").statements().get(0);
        assertThat(set.key()).isEqualTo("hivevar:day");
        assertThat(set.value()).contains("'a;b'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a or b and not c = 1 => (a or (b and (not (c = 1))))
            a + b * c - d => ((a + (b * c)) - d)
            a = b is null => ((a = b) is null)
            a between 1 and 2 and b => ((a between 1 and 2) and b)
            -a.b[0] || c => ((-((a.b)[0])) || c)
            a < b = c > d => ((a < b) = (c > d))
            """)
    void bindsOperatorsAsHive4Does(String written, String grouped) {
        Source source = new Source("test", "select " + written);
        assertThat(parenthesized(firstItem(source), source)).isEqualTo(grouped);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            'it''s' => its
            'a' "b" => ab
            'a\\'b' => a'b
            '\\101\\u4e2d\\d\\%' => A中d\\%
            _UTF-8 0xE4B8AD => 中
            '{{ macros.ds_format(ds, '%Y', '%y') }}' => {{ macros.ds_format(ds, '%Y', '%y') }}
            """)
    void readsStringsAsHiveDoes(String written, String value) {
        assertThat(((Expression.Literal) firstItem(new Source("test", "select " + written))).value())
                .isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            selec 1 => 1:1 unexpected 'selec'; no statement starts with it
            select a, from t => 1:11 unexpected 'from'; remove the comma before it
            select (a + 1 => 1:14 the statement ends too early; the ( on line 1 is never closed
            select '😀', ‘a’ => 1:13 unexpected typographic quote ‘; HiveQL needs a straight one; hivetune check --fix repairs it if the statement has no other fault
            select a，b => 1:9 unexpected character U+FF0C (FULLWIDTH COMMA); hivetune check --fix repairs it if the statement has no other fault
            select 1 # note => 1:10 # does not start a comment in HiveQL; use --
            select `a from t => 1:8 this ` is never closed
            select 1 from t¶select 2 => 2:1 unexpected 'select'; the statement before may lack its semicolon
            select a from t where a = ${x} andd b = 1 => 1:32 unexpected 'andd'
            select a from t where a = 1 ${more} and b = ？ => 1:45 unexpected character U+FF1F (FULLWIDTH QUESTION MARK)
            create table t (a strng) => 1:19 Hive has no type strng
            select cast(a as varchar) => 1:18 varchar needs one length
            """)
    void reportsPositionAndCauseAndGoesOn(String sql, String expected) {
        Script script = parse(sql.replace('¶', '\n') + ";\nselect 1");
        Problem problem = script.syntaxErrors().get(0);
        assertThat(script.source().position(problem.span().start()) + " " + problem.message())
                .isEqualTo("test:" + expected);
        assertThat(script.statements()).hasSize(2).last().isInstanceOf(Statement.QueryStatement.class);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            select a from t where a = 1 ${more} => ${more}
            select a from t where a in ${list} => ${list}
            select ${first} a, b from t where ${both} b = 1 => ${both}
            select ${first} a as b from t => ${first}
            insert {{ mode }} table t select 1 => {{ mode }}
            select a from t {% if full %} where b {% endif %} => {% if full %}
            """)
    void leavesUnreadWhatAPlaceholderStandsForPartOf(String sql, String placeholder) {
        Script script = parse(sql + "; select 1");
        Statement.Opaque unread = (Statement.Opaque) script.statements().get(0);
        assertThat(texts(script)).containsExactly(sql, "select 1");
        assertThat(script.source().text(unread.gap().orElseThrow().span())).isEqualTo(placeholder);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a = '{day}' => true
            t_{wiki} => true
            \\p{Alpha}+ => false
            {"a": 1} \\d{4} => false
            """)
    void knowsPythonsPlaceholdersFromOtherBraces(String text, boolean holdsOne) {
        assertThat(Placeholders.occurIn(text)).isEqualTo(holdsOne);
    }

    @Test
    void commentsNestAsInHive() {
        assertThat(texts(parse("/* a /* b; */ c; */ select 1; /* logs/*.gz */ select 2")))
                .containsExactly("select 1", "select 2");
    }

    @Test
    void aLetterBeyondAsciiSpellsNoKeyword() {
        assertThat(parse("select sele中t, fr中m from 表").syntaxErrors()).isEmpty();
    }

    private static Script parse(String text) {
        return ScriptParser.parse(new Source("test", text));
    }

    private static List<String> texts(Script script) {
        return script.statements().stream()
                .map(statement -> script.source().text(statement.span()))
                .toList();
    }

    private static Expression firstItem(Source source) {
        return ((Select) ((Statement.QueryStatement)
                                ScriptParser.parse(source).statements().get(0))
                        .query())
                .items()
                .get(0)
                .expression();
    }

    private static String parenthesized(Expression expression, Source source) {
        Edits edits = new Edits(expression.children().stream()
                .map(child -> new Edit(child.span(), parenthesized(child, source)))
                .toList());
        String text = edits.applyTo(source, expression.span());
        return expression.children().isEmpty() ? text : "(" + text + ")";
    }
}
