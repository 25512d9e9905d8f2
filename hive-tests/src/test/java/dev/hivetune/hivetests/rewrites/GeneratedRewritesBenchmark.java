package dev.hivetune.hivetests.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.TestServer;
import org.junit.jupiter.api.Test;

/** The long search for a rewrite that changes an answer on a real server. docs/performance.md has the command. */
class GeneratedRewritesBenchmark {
    private static final int SCRIPTS_PER_SERVER = Integer.getInteger("scripts", 350);
    private static final long SEED = Long.getLong("seed", 1_000_000);
    private static final String RULES = System.getProperty("rules", ".*");
    private static final String SERVERS = System.getProperty("servers", "hive[234]");

    @Test
    void rewritesKeepRowsLabelsAndTypes() {
        TestServer.onEach(TestServer.all(), server -> {
            if (server.name().matches("(?i)" + SERVERS)) {
                // Spark would compile code for each tiny query.
                if (!server.target().isSpark()) {
                    server.startForMeasuring();
                }
                RewriteSearch search = RewriteSearch.run(server, SEED, SCRIPTS_PER_SERVER, RULES, System.out::println);
                System.out.println(search);
                assertThat(search.failures()).as("%s", search).isEmpty();
                assertThat(search.compared()).as("%s", search).isGreaterThanOrEqualTo(SCRIPTS_PER_SERVER);
            }
        });
    }
}
