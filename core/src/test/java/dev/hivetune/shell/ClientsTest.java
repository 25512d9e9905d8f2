package dev.hivetune.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the table, {@code ⏎} is a line end, and {@code ⟦old→new⟧} is the edit. */
class ClientsTest {
    private static final Pattern EDIT = Pattern.compile("(?s)⟦(.*)→(.*)⟧");

    /** The last column is the text that is written, or the start of the reason why none is. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            hive -e => 2 => select ⟦a→(⏎-- new⏎a)⟧; => (⏎-- new⏎a)
            spark-sql -e => 4 => select ⟦a→(⏎-- it's new;⏎a)⟧; => (⏎-- it's new;⏎a)
            spark-sql -e => 4 => select /* it's; */ ⟦a→b⟧; select 2; => b
            spark-sql -e => 4 => select `it's`, ⟦a→b⟧; select 2; => spark-sql may misread this text
            spark-sql -e => 4 => select ⟦a→a `b;c`⟧; => spark-sql may misread the new text
            spark-sql -e => 4 => select /* a /* b */ ⟦a→b⟧; => spark-sql may misread this text
            spark-sql -e => 4 => select -- a\\⏎⟦a→b⟧; => spark-sql may misread this text
            spark-sql <<< => 4 => select ⟦a→b⟧ => spark-sql may misread this text
            beeline -e => 4 => select ⟦a→(⏎-- new⏎a)⟧; => (⏎a)
            $HIVE -e => 4 => select ⟦a→(⏎-- new⏎a)⟧; => (⏎a)
            beeline -e => 4 => select ⟦a→(⏎-- new⏎a)⟧, '--'; -- last => (⏎a)
            beeline -e 'use a -- first' -e => 2 => select ⟦a→(⏎-- new⏎a)⟧; => (⏎a)
            beeline <<< => 2 => select ⟦a→(⏎-- new⏎a)⟧; => (⏎-- new⏎a)
            beeline -e => 4 => -- own⏎select ⟦a→(⏎-- new⏎a)⟧; => (⏎-- new⏎a)
            beeline -e => 2 => -- own⏎select ⟦a→b⟧; => beeline of Hive 2 may misread this text
            beeline -e => 4 => select ⟦a⏎-- own⏎→(⏎-- own⏎a)⟧ => beeline of Hive 2 may misread the new text
            beeline -e => 2 => select 1; -- own⏎⟦→set a=1;⟧ => beeline of Hive 2 may misread the new text
            beeline <<< => 4 => select ⟦'\\\\' a→'\\\\' a, '--'⟧; => beeline of Hive 2 may misread the new text
            beeline <<< => 4 => select ⟦`it's` a, '--'→b⟧; => beeline may misread this text
            hive -e => 4 => select ⟦'"', '"'→'"'⟧; select 2; => the CLI of Hive 2 may misread the new text
            hive -e => 2 => select ⟦'"', '"'→'"', 1, '"'⟧; select 2; => '"', 1, '"'
            hive -e => 2 => select '"', ⟦a→b⟧, '"'; select 2; => b
            hive -e => 2 => select '"', ⟦a→b⟧; select 2; => the CLI of Hive 2 may misread this text
            hive -e => 4 => select '"', ⟦a→b⟧; select 2; => b
            hive -e => 2 => ⟦select '"'→set a=1; select '"'; set a=0⟧ => the CLI of Hive 2 may misread the new text
            hive -e => 4 => select ⟦a→(⏎-- it's new⏎a)⟧; => (⏎a)
            hive -e => 4 => select -- it's⏎⟦a→a, 'b;'⟧ -- isn't⏎; => the CLI of Hive 2 may misread the new text
            hive -e => 2 => select a -- it's⏎, ⟦b→c⟧; => the CLI of Hive 2 may misread this text
            hive -e => 4 => select a -- it's⏎, ⟦b→c⟧; => c
            hive -e => 4 => ⟦select a -- own;⏎→select (a -- own;⏎)⟧; => the CLI of Hive 2 may misread the new text
            hive -e => 4 => select 1;⏎⟦-- use a;⏎select 2→select⏎-- use a;⏎2⟧; => the CLI of Hive 3 may misread the new text
            hive -e => 4 => select ⟦a→a, 1⟧ -- own;⏎; => a, 1
            hive <<< => 2 => select a⏎  -- it's⏎, ⟦b→c⟧; => c
            hive -f - <<< => 2 => select a⏎  -- it's⏎, ⟦b→c⟧; => the CLI of Hive 2 may misread this text
            hive -e => 2 => -- own⏎⏎⟦→set a=1;⏎⟧select 1; => the CLI of Hive 2 may misread the new text
            hive -e => 2 => ⟦→set a=1;⏎⟧-- own⏎select 1; => set a=1;⏎
            hive -f - <<< => 2 => -- own⏎⏎⟦→set a=1;⏎⟧select 1; => set a=1;⏎
            hive -e => 2 => select 1; -- own⟦→⏎set a=0;⟧⏎select 2; => the CLI of Hive 2 may misread the new text
            hive <<< => 2 => ⟦select 1→select 1; set a=0;⟧ => the CLI of Hive 2 may misread this text
            beeline <<< => 4 => select ⟦'a ⏎ b'→('a ⏎ b')⟧; => beeline may misread this text
            """)
    void aChangeIsWrittenOnlyAsEveryClientWillReadIt(String command, int version, String change, String expected) {
        Matcher edit = EDIT.matcher(change.replace('⏎', '\n'));
        String sql = edit.replaceFirst("$1");
        Wrapper wrapper = Wrapper.read(new Source("job.sh", command + " '" + sql.replace("'", "'\\''") + "'"));
        EmbeddedScript script = wrapper.scripts().get(0);
        int start = script.source().text().lastIndexOf(sql) + edit.start();
        Span span = new Span(start, start + edit.group(1).length());

        WriteBack result = wrapper.write(
                script, span, new Edits(List.of(new Edit(span, edit.group(2)))), Dialect.valueOf("HIVE_" + version));

        if (result instanceof WriteBack.Written written) {
            assertThat(written.meant().applyTo(script.source(), span)).isEqualTo(expected.replace('⏎', '\n'));
            assertThat(wrapper.readBack(List.of(List.of(written)))).containsExactly(script);
        } else {
            assertThat(((WriteBack.Refused) result).reason()).startsWith(expected + ": ");
        }
    }
}
