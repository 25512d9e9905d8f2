package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.testing.AggregateQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A sample of the generated queries. {@code -Dgenerated.count} and {@code -Dgenerated.seed} take another. */
class GeneratedAggregatesOnHiveTest {
    private static final int COUNT = Integer.getInteger("generated.count", 10);
    private static final long SEED = Long.getLong("generated.seed", 1);

    @Test
    void everyStrategyKeepsRowsNamesAndTypes() {
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                session.run("create database aggregates; use aggregates;" + AggregateQueries.SETUP);
                List<String> faults = new ArrayList<>();
                int compared = 0;
                for (int i = 0; i < COUNT; i++) {
                    compared += compare(
                            session, Target.valueOf(server.name()), new AggregateQueries(SEED + i).query(), faults);
                }
                assertThat(faults).as("on %s", server).isEmpty();
                assertThat(compared).isGreaterThan(COUNT);
            }
        });
    }

    private static int compare(HiveSession session, Target target, String query, List<String> faults) {
        HiveSession.Answer expected = session.run(query).get(0).sorted();
        Set<String> rewrites = AggregateQueries.rewrites(query, target);
        for (String rewrite : rewrites) {
            HiveSession.Answer actual = session.run(rewrite).get(0).sorted();
            if (!actual.equals(expected)) {
                faults.add("\n" + query + "\n" + expected + "\n" + rewrite + "\n" + actual);
            }
        }
        return rewrites.size();
    }
}
