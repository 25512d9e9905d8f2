package dev.hivetune.report.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        SET fs.s3a.secret.key=ab/c+d e; select 1                     => SET fs.s3a.secret.key=•••;
        set fs.azure.account.key.x.blob.core.windows.net=kkkk==;     => set fs.azure.account.key.x.blob.core.windows.net=•••;
        set hivevar:x = otter;                                       => set hivevar:x = •••;
        set hive.tez.java.opts=-Xmx4g -Dx=otter;                     => set hive.tez.java.opts=•••;
        set hive.server2.keystore.password=otter;                    => set hive.server2.keystore.password=•••;
        !curl -u me:otter host                                       => !curl •••
        dfs -Dx=otter -ls /;                                         => dfs •••;
        add jar https://repo/x.jar?sig=otter;                        => add jar •••;
        alter table t set tblproperties ('x'='otter', 'y'='true')    => alter table t set tblproperties ('x'='•••', 'y'='true')
        alter table t set tblproperties (‘x’=‘otter’)                => alter table t set tblproperties (‘x’=‘•••’)
        select 1 from u where u.password = 'otter' and b = 'paid'    => select 1 from u where u.password = '•••' and b = 'paid'
        select 1 from u where k in ('9f86d081884c', 'new')           => select 1 from u where k in ('•••', 'new')
        alter table t set location 's3a://KEY:se/cret@bucket/x'      => alter table t set location '•••'
        select aes_encrypt(a, unhex(concat('otter', '1234')))        => select aes_encrypt(a, unhex(concat('•••', '•••')))
        select unmask(a, 'otter', 20150507123456), lower('paid')     => select unmask(a, '•••', •••), lower('paid')
        select transform(a) using 'send.py otter' from t             => select transform(a) using '•••' from t
        select 1 /* login: me, otter */ from t                       => select 1 /* ••• */ from t
        select ${x:-otter} from t                                    => select ${x:-•••} from t
        select 'a, decode(b, 'otter') from t                         => select 'a, decode(b, '•••') from t
        alter table t set tblproperties ('x' = Otter4/Ever)          => alter table t set tblproperties ('x' = •••)
        create role me identified by otter                           => create role me identified by •••
        ~# the password is otter~                                    => ~# •••~
        echo otter | kinit me                                        => echo ••• | ••• me
        """)
    void freeTextIsHiddenByItsPlaceOrItsShape(String text, String shown) {
        assertThat(quoted("a.hql", text, 0)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set hive.skewjoin.key=100000;",
                "set hivevar:day=2015-05-07;",
                "set mapreduce.job.queuename=nightly;",
                "select a.key from a join b on a.token=b.token and a.key = 'x' where token_type = 'android'",
                "select passenger, author, price -profit from t where bypass = 'yes' and pass_count=3",
                "insert overwrite directory 'hdfs://nn:8020/out' select * from t where day >= '${day} 00:00:00'",
                "select get_json_object(j, '$.userId'), to_day(ts, 'yyyy-MM-dd'), '已支付' /* one row a visit */ from t",
                "create table t (c struct<token:string> comment 'what the client sent')"
            })
    void ordinarySqlIsShown(String text) {
        assertThat(quoted("a.hql", text, 0)).isEqualTo(text);
    }

    @Test
    void onlyTheStatementConcernedIsQuoted() {
        assertThat(quoted("a.hql", "use web; select a from t; drop table t; -- note", 12))
                .isEqualTo("select a from t;");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        beeline -n me -potter -e "select a from $db.t" | mail otter   => select a from $db.t
        hive -e "use web; select a from "$db".t where b = 'paid'"     => select a from "$db".t where b = 'paid'
        hive -e "select a from t where b = '$(vault read otter)'"     => select a from t where b = '$(•••)'
        hive -e "select unmask(a, \\"otter\\") from t"                => select unmask(a, \\"•••\\") from t
        """)
    void ofAShellScriptOnlyTheSqlIsQuoted(String text, String shown) {
        assertThat(quoted("a.sh", text, text.indexOf("select"))).isEqualTo(shown);
    }

    @Test
    void aPlaceInTheShellsOwnTextHasNoQuotation() {
        assertThat(Secrets.in(new Source("a.sh", "hive -p otter -e $sql")).quote(0, 80))
                .isEmpty();
    }

    @Test
    void aPartOfASecretIsHiddenThoughItsKeyIsNotInView() {
        String text = "alter table t set tblproperties ('x' =\n'line one\nline two') x";

        assertThat(quoted("a.hql", text, text.indexOf("two"))).isEqualTo("•••') x");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        unexpected 'Tr0ub4dor'                        => unexpected '•••'
        no table tr0ub4dor                            => no table •••
        unmask(a, 'every row') is read for every row  => unmask(a, '•••') is read for every row
        unmask(a, 'every r…                           => unmask(a, '•••…
        Invalid key 7c9e6679f4a1                      => Invalid key •••
        cannot list s3a://me:otter@bucket/x           => cannot list s3a://•••@bucket/x
        """)
    void whatIsHiddenInTheScriptIsHiddenInMessages(String message, String shown) {
        Secrets secrets = Secrets.in(
                new Source("a.hql", "set my.password=Tr0ub4dor; select unmask(a, 'every row') from t"),
                List.of(),
                new Settings(Target.HIVE4, Map.of(), Map.of("k", "7c9e6679f4a1")));

        assertThat(secrets.hiddenIn(message)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        /opt/hive/bin/hive -S -e "select 1" > /tmp/out.txt 2>&1                 => false
        beeline -u jdbc:hive2://edge:10000/web -n etl -p "$PW" -e "select 1"    => false
        $HIVE --hiveconf hive.execution.engine=tez -d day=$1 -e "select 1"      => false
        rows=$(hive -e "select 1" | wc -l) # how many there are                 => false
        beeline -p abc -e "select 1"                                            => true
        beeline -pabc -e "select 1"                                             => true
        beeline -u "jdbc:hive2://edge/;x=otter" -e "select 1"                   => true
        KEY=otter hive -e "select 1"                                            => true
        hive -e "select 1" | upload otter                                       => true
        """)
    void aShellsWordMayBeASecretUnlessItIsKnownNotToBe(String line, boolean holdsSecret) {
        assertThat(Secrets.in(new Source("a.sh", line)).holdsSecret(new Span(0, line.length())))
                .isEqualTo(holdsSecret);
    }

    @Test
    void aTableKeepsItsNameThoughAHiddenPathHasItToo() {
        Secrets secrets = Secrets.in(new Source("a.hql", "load data inpath '/in/census2020' into table us_census2020"));

        assertThat(secrets.hiddenIn("no table us_census2020")).isEqualTo("no table us_census2020");
    }

    @Test
    void charactersThatReorderTextAreMadeVisible() {
        assertThat(Secrets.NONE.hiddenIn("a\u202Eb\u0000\t😀")).isEqualTo("a\uFFFDb\uFFFD\t😀");
    }

    @Test
    void aHugeSecretNeedsNoDeepStack() {
        String text = "set a.token=" + "x\\;'y'".repeat(200_000) + ";";

        assertThat(Secrets.NONE.hiddenIn(text)).isEqualTo("set a.token=•••;");
        assertThat(quoted("a.hql", text, 0)).isEqualTo("set a.token=•••…");
    }

    private static String quoted(String file, String text, int offset) {
        Secrets.Quotation line =
                Secrets.in(new Source(file, text)).quote(offset, 120).orElseThrow();
        return line.before() + line.after();
    }
}
