package dev.hivetune.hivetests.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.TestServer;
import dev.hivetune.hivetests.rewrites.generated.Scripts;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import org.junit.jupiter.api.Test;

/** A small sample of what {@link GeneratedRewritesBenchmark} runs. */
class GeneratedRewritesTest {
    private static final int SCRIPTS = 14;

    @Test
    void everyRewritingRuleHasAShape() {
        assertThat(CaseFile.all())
                .filteredOn(file -> file.cases().stream().anyMatch(RuleCase::mustFire))
                .extracting(CaseFile::rule)
                .containsExactlyInAnyOrderElementsOf(Scripts.coveredRules());
    }

    @Test
    void rewritesKeepRowsLabelsAndTypes() {
        TestServer.onEach(TestServer.all(), server -> {
            RewriteSearch search = RewriteSearch.run(server, 0, SCRIPTS, ".*", progress -> {});
            assertThat(search.failures()).as("%s", search).isEmpty();
            assertThat(search.compared()).as("%s", search).isGreaterThanOrEqualTo(SCRIPTS);
        });
    }
}
