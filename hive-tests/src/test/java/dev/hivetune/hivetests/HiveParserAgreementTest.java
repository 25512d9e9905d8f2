package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.testing.AggregateQueries;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Hive's own parser is the judge of ours. */
class HiveParserAgreementTest {
    @TestFactory
    Stream<DynamicTest> hiveTakesTheStatementsThatWeAreHeldTo() {
        return Samples.statements("syntax/hive4.hql").stream()
                .map(sql -> DynamicTest.dynamicTest(
                        sql, () -> assertThat(hiveParses(sql)).as(sql).isTrue()));
    }

    @Test
    void hiveRefusesWhatWeCallSparkSql() {
        assertThat(Samples.statements("syntax/spark.sql")).noneMatch(HiveParserAgreementTest::hiveParses);
    }

    /** Damaged statements reach corners of the grammar that nobody would think of writing down. */
    @Test
    void weParseWhateverHiveDoes() {
        Random random = new Random(1);
        List<String> samples = Samples.statements("syntax/hive4.hql");
        List<String> accepted = Stream.generate(
                        () -> Samples.mutate(samples.get(random.nextInt(samples.size())), random))
                .limit(Integer.getInteger("mutations", 3000))
                .filter(HiveParserAgreementTest::hiveParses)
                .toList();
        assertThat(accepted).hasSizeGreaterThan(100);
        assertThat(accepted)
                .filteredOn(sql -> !ScriptParser.parse(new Source("mutant", sql))
                        .syntaxErrors()
                        .isEmpty())
                .isEmpty();
    }

    @Test
    void hiveParsesWhateverWePrint() {
        List<String> printed = LongStream.range(0, 200)
                .mapToObj(seed -> AggregateQueries.rewrites(new AggregateQueries(seed).query(), Target.HIVE2))
                .flatMap(Set::stream)
                .toList();
        assertThat(printed).hasSizeGreaterThan(200).allMatch(HiveParserAgreementTest::hiveParses);
    }

    private static boolean hiveParses(String sql) {
        try {
            new ParseDriver().parse(sql);
            return true;
        } catch (ParseException | RuntimeException refused) {
            return false;
        }
    }
}
