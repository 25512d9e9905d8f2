package dev.hivetune.cli.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeSchema() throws IOException {
        Files.writeString(folder.resolve("ddl.hql"), """
                \uFEFFuse ods;\r
                create table visits (id int, `user` struct<`from`:string, -- a note
                  n:int> comment 'who') partitioned by (day string) stored as orc tblproperties ('orc.bloom.filter.columns'='id, user');
                create table events (id int, name string) stored as avro;
                create table mixed (id int) partitioned by (day date, site string);
                alter table mixed partition (day='2020-01-01', site='a') set fileformat parquet;
                create table hudi (id int) row format serde 'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'
                  stored as inputformat 'org.apache.hudi.hadoop.HoodieParquetInputFormat' outputformat 'x';
                create table shown (id int) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
                  stored as inputformat 'org.apache.hadoop.mapred.TextInputFormat' outputformat 'x';
                create table copied like events;
                create table if not exists copied (id int, name string);
                create table bucketed (id int, name string) clustered by (id) into 4 buckets;
                create table people (id int, name string, city string, seen string, tags map<string,int>);
                create table ruled (id int not null, low int default 0, high int, note string,
                  constraint ordered check (low <= high) enable, unique (id, note) disable);
                alter table ruled add constraint gone primary key (low, high) disable;
                alter table ruled drop constraint `gone`;
                create table latest (name string, person_id int) partitioned by (day string)""");
    }

    @Test
    void renameKeepsTypeAndCommentAndCarriesItsRollback() {
        assertThat(generate("rename-column ods.visits USER who`s --target hive4")
                        .out())
                .isEqualTo("""
                -- Renames user to who`s in ods.visits. No file is moved or changed.
                ALTER TABLE `ods`.`visits` CHANGE COLUMN `user` `who``s` struct<`from`:string, n:int> COMMENT 'who' CASCADE;
                ALTER TABLE `ods`.`visits` SET TBLPROPERTIES ('orc.bloom.filter.columns' = 'id,who`s');

                -- To roll back:
                -- ALTER TABLE `ods`.`visits` CHANGE COLUMN `who``s` `user` struct<`from`:string, n:int> COMMENT 'who' CASCADE;
                -- ALTER TABLE `ods`.`visits` SET TBLPROPERTIES ('orc.bloom.filter.columns' = 'id,user');
                """);
    }

    @Test
    void renameDeclaresTheColumnsConstraintsAgain() {
        assertThat(generate("rename-column ods.ruled low least --target hive4").out())
                .startsWith("""
                -- Renames low to least in ods.ruled. No file is moved or changed.
                -- A rename loses constraints, so they are declared again after it.
                ALTER TABLE `ods`.`ruled` DROP CONSTRAINT `ordered`;
                ALTER TABLE `ods`.`ruled` CHANGE COLUMN `low` `least` int;
                -- Hive adds these only to a managed table, so it is one for a moment.
                ALTER TABLE `ods`.`ruled` SET TBLPROPERTIES ('EXTERNAL' = 'FALSE');
                ALTER TABLE `ods`.`ruled` CHANGE COLUMN `least` `least` int DEFAULT 0;
                ALTER TABLE `ods`.`ruled` ADD CONSTRAINT `ordered` CHECK (`least` <= high) ENABLE;
                -- This is what Hive 4 makes of the DDL. Leave it out if the table is transactional.
                ALTER TABLE `ods`.`ruled` SET TBLPROPERTIES ('EXTERNAL' = 'TRUE', 'external.table.purge' = 'TRUE');

                -- To roll back:
                """);
    }

    @Test
    void datesGoInBatches() {
        assertThat(generate(
                                "add-partitions logs --from 2023-12-31 --to 2024-02-01 --column y=yyyy --column m=MM --location /logs/{y}/{m} --batch 2")
                        .out())
                .isEqualTo("""
                -- Adds 3 partitions to logs. Those that exist stay as they are.
                ALTER TABLE `logs` ADD IF NOT EXISTS
                  PARTITION (`y` = '2023', `m` = '12') LOCATION '/logs/2023/12'
                  PARTITION (`y` = '2024', `m` = '01') LOCATION '/logs/2024/01';
                ALTER TABLE `logs` ADD IF NOT EXISTS
                  PARTITION (`y` = '2024', `m` = '02') LOCATION '/logs/2024/02';
                """);
    }

    @Test
    void aListingGivesEachPartitionOnce() {
        String listing = """
                \uFEFFFound 6 items\r
                drwxr-xr-x   - hive web          0 2024-01-02 03:04 /dw/t/day=1\r
                drwxr-xr-x   - hive web          0 2024-01-02 03:04 /dw/t/day=1/site=it's a%2Fb\r
                -rw-r--r--   3 hive web         12 2024-01-02 03:04 /dw/t/day=1/site=it's a%2Fb/part=0\r
                -rw-r--r--   3 hive web          0 2024-01-02 03:04 /dw/t/_SUCCESS\r
                drwxr-xr-x   - hive web          0 2024-01-02 03:04 /dw/t/.hive-staging_1/day=2/site=a\r
                drwxr-xr-x   - hive web          0 2024-01-02 03:04 /dw/t/day=3""";

        assertThat(Invocation.withInput(listing, folder, "generate", "add-partitions", "t", "--listing", "-")
                        .out())
                .isEqualTo("""
                -- Adds 1 partition to t. Those that exist stay as they are.
                -- Skipped /dw/t/day=3: not a folder of the form day=…/site=….
                ALTER TABLE `t` ADD IF NOT EXISTS
                  PARTITION (`day` = '1', `site` = 'it\\'s a/b') LOCATION '/dw/t/day=1/site=it\\'s a%2Fb';
                """);
    }

    @Test
    void aListingMayBeBeelinesTable() {
        String listing = """
                +---------------+
                |   partition   |
                +---------------+
                | day=20240101  |
                +---------------+
                1 row selected (0.1 seconds)
                """;
        assertThat(Invocation.withInput(listing, folder, "generate", "add-partitions", "t", "--listing", "-")
                        .out())
                .isEqualTo("""
                -- Adds 1 partition to t. Those that exist stay as they are.
                ALTER TABLE `t` ADD IF NOT EXISTS
                  PARTITION (`day` = '20240101');
                """);
    }

    @Test
    void aMapIsKnownThroughSubqueriesAndUnions() throws IOException {
        String branch = "select id, m from (select id, map('a', name) m from ods.events) e";
        Files.writeString(folder.resolve("query.hql"), branch + " union all " + branch);
        assertThat(generate("dedup --query query.hql --key id").out()).contains("hash(`m`)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            create table ods.people (name string, id int)        | rename-column ods.people id key       | give ods.people different columns
            create table ods.latest (person_id int, name string) | dedup ods.events --into ods.latest    | give ods.latest different columns
            create table ods.events (id int)                     | dedup ods.events                      | give ods.events different columns
            create table ods.shown (ID INT) stored as avro       | rename-column ods.shown id key        | Avro files by name
            """)
    void refusesWhereTwoFilesDisagree(String ddl, String arguments, String cause) throws IOException {
        Files.writeString(folder.resolve("another.hql"), ddl);
        assertThat(generate(arguments + " --schema another.hql").err()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dedup ods.events                                               | SELECT DISTINCT `id`, `name`
            dedup ods.events --key id                                      | SELECT `id`, min(`name`) AS `name`
            dedup ods.events --key id --order-by name~desc                 | SELECT `id`, max(`name`) AS `name`
            dedup ods.events --key id --order-by name~desc~nulls~first     | ORDER BY `name` DESC NULLS FIRST
            dedup ods.events --key id --collect name                       | sort_array(collect_set(`name`)) AS `name`
            dedup ods.people --key id --order-by seen~desc                 | `seen` DESC NULLS LAST, `name` NULLS LAST, `city` NULLS LAST, isnull(`tags`), hash(`tags`)
            dedup ods.events --key id --into ods.latest --partition day=1  | PARTITION (`day` = '1')
            dedup ods.events --key id --into ods.latest --partition day=1  | SELECT `name`, `id`
            dedup ods.events --where id<unix_timestamp() --surrogate-key k | AS `k`
            rename-column ods.shown id key --target hive2                  | CHANGE COLUMN `id` `key` int;
            rename-column ods.events name title --view ods.titled          | CREATE VIEW `ods`.`titled`
            """)
    void picksTheForm(String arguments, String part) {
        assertThat(generate(arguments).out()).contains(part);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rename-column ods.events name title                    | Avro files by name
            rename-column ods.visits id key --target hive2         | ORC files by name
            rename-column ods.mixed id key --target hive2          | Parquet files by name
            rename-column ods.visits id key                        | would read as NULL there; name the target
            rename-column ods.mixed id key                         | would read as NULL there; name the target
            rename-column ods.visits id key --target hive3 --hiveconf hive.execution.engine=mr | ORC files by name
            rename-column ods.ruled low least                      | keep the constraint NOT NULL on id; name the target
            rename-column ods.ruled low least --target hive3       | only the server knows its name
            rename-column ods.ruled note remark --target hive4     | UNIQUE on id, note must be dropped
            rename-column ods.mixed id a~b                         | letters, digits and _
            rename-column ods.hudi id key                          | that hivetune does not know
            rename-column ods.bucketed id key                      | bucketed or sorted
            rename-column ods.visits day d                         | is a partition column
            rename-column ods.visits id DAY                        | already has a column day
            rename-column ods.visits id a;b                        | cannot name a column
            rename-column ods.nothing a b                          | SHOW CREATE TABLE ods.nothing
            rename-column ods.copied id key                        | SHOW CREATE TABLE ods.copied
            rename-column t;drop a b                               | is not a table
            add-partitions ods.visits --from 20230229 --to 20230301 | is not a date of the form yyyyMMdd
            add-partitions ods.visits --from 20230302 --to 20230301 | before it starts
            add-partitions ods.visits --from 10000101 --to 99990101 | more than the 100000
            add-partitions ods.events --from 20230301 --to 20230301 | is not partitioned
            add-partitions ods.mixed --from 20230301 --to 20230301 --value site=a | has the type date
            add-partitions t --from 20230301 --to 20230301 --column d=YYYYMMdd | is not a date pattern
            add-partitions t --from 20230301 --to 20230301 --column y=yyyy --column m=MM --location /t/{y} | needs one for each
            dedup ods.people --key nothing                         | has no column nothing
            dedup ods.people                                       | tags is an array, map or struct
            dedup ods.events --where id=1~limit~1                  | takes one condition
            dedup ods.events --where id=1 --into ods.events        | would drop or move rows
            dedup ods.events --into ods.people                     | choose them with --columns
            dedup ods.events --where rand()<1 --surrogate-key k    | reads the input twice
            """)
    void refuses(String arguments, String cause) {
        Invocation run = generate(arguments);

        assertThat(run.err()).contains(cause);
        assertThat(run.out()).isEmpty();
        assertThat(run.exitCode()).isEqualTo(ExitCode.ERROR);
    }

    /** A tilde stands for a space inside an argument. */
    private Invocation generate(String arguments) {
        return Invocation.of(
                folder,
                Pattern.compile(" ")
                        .splitAsStream("generate " + arguments + " --schema ddl.hql")
                        .map(argument -> argument.replace('~', ' '))
                        .toArray(String[]::new));
    }
}
