package dev.hivetune.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerSyntaxTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "'{{ (run_at - macros.timedelta(hours=2)).strftime('%H') }}'",
                "'{{- macros.ds_add(ds, -1) | replace('-', '/') -}}'",
                "'{{ 1 }}-{{ ds if params.full else '1970' }}'",
                "'{{ ds ~ ' 00:00' }}'",
                "'{% if params.mode == 'all' %}%{% else %}a{% endif %}'",
                "'${coord:dateOffset(coord:nominalTime(), -1, 'DAY')}'",
                "\"${mode eq \"all\" ? 1 : 2}\"",
                "'!{params.day}'"
            })
    void aSchedulersExpressionStaysInsideItsString(String written) {
        assertThat(items(written))
                .singleElement()
                .isInstanceOfSatisfying(
                        Expression.Literal.class,
                        literal -> assertThat(Placeholders.occurIn(literal.value()))
                                .isTrue());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'{{', a, '}}'",
                "'{{ x', a, ' }}'",
                "'${hiveconf:', a, '}'",
                "'{%a%', a, '%}'",
                "'{{a,', a, '}}'"
            })
    void stringsThatOnlyBuildSuchAnExpressionStayApart(String written) {
        assertThat(items(written)).hasSize(3);
    }

    @Test
    void aPlaceholderMayStartWithAnExclamationMark() {
        assertThat(parse("select !{column} from !{db}.t_!{suffix} where a != 1 and !b")
                        .syntaxErrors())
                .isEmpty();
    }

    private static List<Expression> items(String list) {
        Statement statement = parse("select " + list + " from t").statements().get(0);
        assertThat(statement).isInstanceOf(Statement.QueryStatement.class);
        return ((Select) ((Statement.QueryStatement) statement).query())
                .items().stream().map(Select.Item::expression).toList();
    }

    private static Script parse(String text) {
        return ScriptParser.parse(new Source("test", text));
    }
}
