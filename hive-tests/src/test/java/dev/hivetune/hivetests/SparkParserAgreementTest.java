package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.testing.Samples;
import java.util.List;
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
}
