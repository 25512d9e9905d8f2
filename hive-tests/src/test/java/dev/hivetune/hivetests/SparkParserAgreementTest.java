package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Target;
import dev.hivetune.testing.Samples;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Spark's own parser is the judge of the forms that our grammar has for it. */
class SparkParserAgreementTest {
    private static final List<String> SAMPLES = Samples.statements("syntax/spark.sql");

    @Test
    void sparkTakesTheStatementsThatWeAreHeldTo() {
        SparkServer.onEach(server -> assertThat(SAMPLES)
                .filteredOn(sql -> server.syntaxErrorIn(sql).isPresent())
                .isEmpty());
    }

    /** An aggregate that was taken for a scalar function would be moved below its grouping. */
    @Test
    void weKnowEachOfSparksFunctionsAndItsAggregates() {
        Map<String, Functions.Kind> known =
                Functions.BUILT_IN.on(Target.ANY_SPARK).ofEngine();
        SparkServer.onEach(server -> {
            try (SparkSqlSession session = server.connect()) {
                List<String> names = session.run("show system functions").get(0).rows().stream()
                        .filter(name -> name.matches("\\w+") && !name.equals("case"))
                        .toList();

                assertThat(names).hasSizeGreaterThan(400).isSubsetOf(known.keySet());
                assertThat(names)
                        .filteredOn(name -> known.get(name) == Functions.Kind.SCALAR
                                && session.run("describe function extended `" + name + "`")
                                        .toString()
                                        .contains(".expressions.aggregate."))
                        .isEmpty();
            }
        });
    }
}
