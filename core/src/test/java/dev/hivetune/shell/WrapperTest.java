package dev.hivetune.shell;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, {@code ⏎} is a line end, and {@code ‖} parts two scripts. */
class WrapperTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            sql="select '$do_date' from "$APP".t"⏎hive=/opt/hive-1.2/bin/hive⏎$hive -e "$sql" => select '${do_date}' from ${APP}.t
            APP=gmall⏎hive -e "select 1 from ${APP}.t" => set hivevar:APP=gmall;⏎select 1 from ${APP}.t
            if [ -n "$1" ]; then APP=a; else APP=b; fi; hive -e "use $APP" => use ${APP}
            "$HIVE_HOME"/bin/hive -S -e 'select 1' >out 2>&1 & => select 1
            ${BEELINE} -e "select 1" -e "select 2" => select 1⏎;⏎select 2
            b="beeline -u jdbc:hive2://h:1/ods;a=b -n me"; $b -e "select 1" => use `ods`;⏎select 1
            hive --database=$db --hiveconf a.b=1 -d day=$d -e "select 1" => set a.b=1;⏎set hivevar:day=${hivevar_day};⏎use ${database};⏎select 1
            HIVE=$(which hive); docker exec -it box $HIVE -e "select 1" => select 1
            DB=dev; source env.sh; hive -e "use $DB" => use ${DB}
            a=$(mktemp); b=$(mktemp); echo "select 1" >$a; echo "select 2" >$b; hive -f $a => select 1⏎
            sudo -u hive timeout 9 hive -e "select 1" || exit 1 => select 1
            n=`hive -e "select \\`date +%F\\`" | tail -1` => select ${date_F}
            hive -e "select '$x', '\\${x}'" => select '${x_1}', '${x}'
            d=$1; a="select $d;"; d=$(date); hive -e "$a select $d" => select ${d}; select ${d_1}
            f="yyyy-MM-dd HH"; hive -e "select date_format(d, '$f')" => select date_format(d, '${f}')
            s="set a=1;"; q="select 1"; q="$s $q"; hive -e "$q" => set a=1; select 1
            q="select 1"; [[ $1 =~ ^(a|b)$ ]] && q+=" limit 1"; hive -e "$q" => select 1 limit 1‖select 1
            case $1 in (a|b) q="select 1";; c) q="select 2" ;; esac; hive -e "$q" => select 1‖select 2
            function run { hive "$@"; }⏎run -e "select 1"⏎run -e "select 2" => select 1‖select 2
            run() { n=$1; shift; hive -e "$1"; }; main() { run x "select 1"; }; "$@" => select 1
            f() { q="select 1"; [ $1 ] && return; q="select 2"; }; f; hive -e "$q" => select 1‖select 2
            q="select 1"; f() { local q="select 2"; }; f; (q="select 3"); hive -e "$q" => select 1
            for t in a b; do hive -e "drop table $t"; done => drop table ${t}
            for ((i = 0; i < 3; i++)) do hive -e "select $((i + 1))"; done => select ${i_1}
            for q in "select 1" "select 2"; do hive -e "$q"; done => select 1‖select 2
            while read -r t; do hive -e "desc $t"; done < <(ls) => desc ${t}
            { echo "use a;"; echo select 1; } | beeline => use a;⏎select 1⏎
            cat > $f <<END⏎select 1⏎END⏎hive -f $f => select 1⏎
            hive <<A; hive <<B # both⏎select 1⏎A⏎select 2⏎B => select 1⏎‖select 2⏎
            q="select 1"; f() { if [ $1 ]; then local q=x; return; fi; }; f; hive -e "$q" => select 1
            true && q="select 1" && hive -e "$q" => select 1
            a=(1 "2)" 3) # it's⏎hive -e "select ${a[0]}" # don't => select ${a_0}
            """)
    void follows(String shell, String scripts) {
        Wrapper wrapper = read(shell);
        assertThat(wrapper.unfollowed()).isEmpty();
        assertThat(wrapper.scripts().stream()
                        .map(script -> script.source().text().replace('\n', '⏎'))
                        .collect(joining("‖")))
                .isEqualTo(scripts);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# hive -e 'select 1'",
                "echo \"hive -e 'select 1'\"",
                "cat <<END⏎hive -e 'select 1'⏎END",
                "mysql -D hive -e 'select 1'",
                "sudo -u hive mysql -e 'select 1'",
                "sudo -E mysql -D hive -e 'select 1'",
                "docker exec box mysql hive -e 'select 1'",
                "hive -f job.hql; cat job.hql | hive; hive < job.hql; hive --service metastore",
                "echo it's no concern of ours"
            })
    void seesNoSqlIn(String shell) {
        assertThat(read(shell).scripts()).isEmpty();
        assertThat(read(shell).unfollowed()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            q="select 1"; hive -e $q => 15 => is not in quotes
            q="select 1"; echo $q | hive => 25 => is not in quotes
            hive -f <(sed s/a/b/ job.hql) => 1 => the file is the output of a command
            sed s/a/b/ job.hql | hive => 22 => the input is the output of a command
            for t in a b; do echo "desc $t;"; done | hive => 42 => is printed in a loop
            echo -e "select\\n1" | hive => 23 => backslashes that echo -e replaces
            printf "select %s" 1 | hive => 24 => is made by printf
            ssh gateway "hive -e 'select 1'" => 1 => ssh hands it to another shell
            c="$hive -e 'select 1'"; eval $c => 26 => eval hands it to another shell
            . lib.sh; run_hive "select 1" => 11 => run_hive, which may or may not be Hive
            hive -e "select `order` from t" => 17 => if it is a name, write \\`order\\`
            hive \\ ⏎-e "select 1" => 9 => must end with a backslash and no space
            $MYSQL $hive -e "select 1" => 1 => may or may not be Hive
            $HIVE_MYSQL -e "select 1" => 1 => may or may not be Hive
            beeline -u jdbc:mysql://h/a -e "select 1" => 1 => may or may not be Hive
            hive <<END⏎select 1;⏎END ⏎rm a => 12 => runs to the end of the file, since no line is END alone
            hive -e"select 1" => 6 => no space
            hive -e "select 1 => 9 => this " is never closed
            if true; then hive -e "select 1" => 33 => 'fi' is missing
            """)
    void saysWhatCannotBeFollowed(String shell, int column, String reason) {
        Wrapper wrapper = read(shell);
        assertThat(wrapper.scripts()).isEmpty();
        assertThat(wrapper.unfollowed()).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(reason);
            assertThat(problem.span().start() + 1).isEqualTo(column);
        });
    }

    /** The edit doubles {@code select …} up to the semicolon. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            q="select 1;"; hive -e "$q"⏎mysql -e "$q" => line 2 uses this text too
            q="select 1;"; hive -e "$q"⏎hive -e "${q/1/2}" => line 2 uses this text too
            q="select 1;"; hive -e "$q"⏎r=$(echo "$q" | md5sum) => line 2 uses this text too
            q="select 1;"; hive -e "$q"⏎echo "$q" > saved => line 2 uses this text too
            q="select 1;"; hive -e "$q"⏎[ "$q" = "$old" ] => line 2 uses this text too
            q="select 1;"; hive -e "$q"⏎hive -e "${!1}" => line 2 uses this text too
            q="select 1;"⏎. lib.sh; hive -e "$q" => line 2 uses this text too
            q="select 1;"⏎export q; hive -e "$q" => line 2 uses this text too
            q="select 1;"; for t in a b; do⏎hive -e "$q"; q="$q x"; done => line 2 uses this text too
            q="select 1"; hive -e "$q from t;" => from several places
            c="a > 1"; hive -e "select 1 where $c;" => from several places
            hive -e "select '$(date +%s)';" => how often the shell runs a command
            hive -e "select $RANDOM;" => how often the shell runs a command
            echo "select '\\t';" | hive => echo passes backslashes on
            """)
    void refusesToWrite(String shell, String reason) {
        Wrapper wrapper = read(shell);
        EmbeddedScript script = wrapper.scripts().get(0);
        String text = script.source().text();
        Span statement = new Span(text.indexOf("select"), text.indexOf(';') + 1);
        Edits edits = new Edits(
                List.of(new Edit(statement, script.source().text(statement).repeat(2))));
        assertThat(wrapper.write(script, statement, edits, Dialect.HIVE_4))
                .isInstanceOfSatisfying(
                        WriteBack.Refused.class,
                        refused -> assertThat(refused.reason()).contains(reason));
    }

    @Test
    void oldMacLineEndsAreNamed() {
        assertThat(read("#!/bin/sh\rhive -e 'select 1'\r").unfollowed().get(0).message())
                .contains("CR alone");
    }

    @Test
    void aScriptThatMultipliesIsGivenUp() {
        String functions = IntStream.range(0, 40)
                .mapToObj(i -> "f%s() { f%s; f%s; }⏎".formatted(i, i + 1, i + 1))
                .collect(joining());
        assertThat(read(functions + "f0; hive").unfollowed().get(0).message()).contains("too many branches");
        assertThat(read("hive " + "$(".repeat(5000)).refusal().orElseThrow().message())
                .contains("200 levels of nesting");
        assertThat(read("hive `" + "$(".repeat(5000) + "`").refusal()).isPresent();
        assertThat(read("hive " + "\\a".repeat(6_000_001))
                        .refusal()
                        .orElseThrow()
                        .message())
                .contains("6,000,000 words");
        assertThat(read("a && ".repeat(20_001) + "hive").refusal()).isPresent();
        EmbeddedScript doubled = read("q='select 1;'⏎" + "q=$q$q⏎".repeat(99) + "hive -e \"$q\"")
                .scripts()
                .get(0);
        assertThat(doubled.doubtAt(0)).isPresent();
    }

    @Test
    void manyVariablesBranchesAndOperatorsAreFollowed() {
        String jobs = IntStream.range(0, 5000)
                .mapToObj(i -> "q%s='select 1'; if [ $1 ]; then hive -e \"$q%s\"; fi⏎".formatted(i, i))
                .collect(joining());
        assertThat(read(jobs).scripts()).hasSize(5000);
        assertThat(read("hive -e 'select 1' && ".repeat(1000) + "true").scripts())
                .hasSize(1000);
    }

    @Test
    void damagedScriptsAreReadOrRefused() {
        Random random = new Random(3);
        int read = 0;
        for (int i = 0; i < 2000; i++) {
            StringBuilder text = new StringBuilder(
                    RandomWrapper.of(random).text() + RandomWrapper.of(random).text());
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(8), RandomWrapper.sql(random));
            for (EmbeddedScript script : read(text.toString()).scripts()) {
                assertThat(script.source().offsetInFile(script.source().text().length()))
                        .isBetween(0, text.length());
                read++;
            }
        }
        assertThat(read).isGreaterThan(2000);
    }

    private static Wrapper read(String shell) {
        return DeepStack.call(() -> Wrapper.read(new Source("job.sh", shell.replace('⏎', '\n'))));
    }
}
