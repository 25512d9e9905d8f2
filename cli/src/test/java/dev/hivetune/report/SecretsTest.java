package dev.hivetune.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        SET fs.s3a.secret.key=ab/c+d e; select 1                     => SET fs.s3a.secret.key=•••; select 1
        set fs.s3n.awsAccessKeyId = AKIA;                            => set fs.s3n.awsAccessKeyId = •••;
        set fs.azure.account.key.x.blob.core.windows.net=k==;        => set fs.azure.account.key.x.blob.core.windows.net=•••;
        set hivevar:db_pwd=a\\;b;                                    => set hivevar:db_pwd=•••;
        set hivevar:pw2=1; set hivevar:dbPass=x y;                   => set hivevar:pw2=1; set hivevar:dbPass=•••;
        set x.token=it's; select 'a';                                => set x.token=•••
        ('hive.sql.dbcp.password' = 'a\\'b', 'x'='y')                => ('hive.sql.dbcp.password' = '•••', 'x'='y')
        ("es.net.http.auth.pass"="p w")                              => ("es.net.http.auth.pass"="•••")
        (‘password’=‘abc’)                                           => (‘password’=•••)
        (\\"password\\"=\\"abc\\")                                   => (\\"password\\"=•••)
        'kafka.consumer.sasl.jaas.config'='a b="c";'                 => 'kafka.consumer.sasl.jaas.config'='•••'
        where u.password = 'abc' and b = 'c'                         => where u.password = '•••' and b = 'c'
        'url'='jdbc:mysql://db/x?user=u&password=p'                  => 'url'='jdbc:•••'
        location 's3a://KEY:se/cret@bucket/x'                        => location 's3a://•••@bucket/x'
        add jar https://repo/x.jar?sig=abc                           => add jar https://repo/x.jar?•••
        beeline -u "jdbc:hive2://h/;a=b" -n me -p abc -e "select 1"  => beeline -u "jdbc:•••" -n me -p ••• -e "select 1"
        hive --hiveconf a.secret=abc -e "select 1"                   => hive --hiveconf a.secret=••• -e "select 1"
        mysql -uroot -pabc -e x                                      => mysql -uroot -p••• -e x
        İİİ ApiKey = 'abc'                                           => İİİ ApiKey = '•••'
        select 1 -- password: abc                                    => select 1 -- password: •••
        -- 密码：abc                                                  => -- 密码：•••
        aes_encrypt(concat(a, b), '1234')                            => aes_encrypt(concat(a, b), '•••')
        """)
    void hides(String text, String shown) {
        assertThat(Secrets.NONE.hiddenIn(text)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set hive.groupby.skewindata=true; set hive.skewjoin.key=100000;",
                "select a.key from a join b on a.token=b.token and a.key = 'x' where token_type = 'android'",
                "select passenger, author, price -profit from t where bypass = 'y' and pass_count=3",
                "insert overwrite directory 'hdfs://nn:8020/out' select * from t where mail = 'a@b.c'",
                "create table t (c struct<token:string>)"
            })
    void leavesOrdinarySqlAlone(String text) {
        assertThat(Secrets.NONE.hiddenIn(text)).isEqualTo(text);
    }

    @Test
    void aPartOfASecretIsHiddenThoughItsKeyIsNotInView() {
        Source source = new Source("a.hql", "tblproperties ('private.key' =\n'line one\nline two') x");

        assertThat(Secrets.in(source)
                        .text(new Span(
                                source.text().indexOf("one"), source.text().length())))
                .isEqualTo("•••\n•••') x");
    }

    @Test
    void aSecretIsHiddenWhereAMessageQuotesIt() {
        Secrets secrets = Secrets.in(new Source("a.hql", "set my.password=Tr0ub4dor;"));

        assertThat(secrets.hiddenIn("unexpected 'Tr0ub4dor'")).isEqualTo("unexpected '•••'");
    }

    @Test
    void charactersThatReorderTextAreMadeVisible() {
        assertThat(Secrets.NONE.hiddenIn("a\u202Eb\u0000\t😀")).isEqualTo("a\uFFFDb\uFFFD\t😀");
    }

    @Test
    void aHugeSecretNeedsNoDeepStack() {
        assertThat(Secrets.NONE.hiddenIn("set a.token=" + "x\\;'y'".repeat(200_000) + ";"))
                .isEqualTo("set a.token=•••;");
    }
}
