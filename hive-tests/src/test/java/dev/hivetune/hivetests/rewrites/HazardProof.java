package dev.hivetune.hivetests.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.HiveSession;
import dev.hivetune.hivetests.SqlSession;
import dev.hivetune.hivetests.TestServer;
import java.util.List;
import java.util.function.Predicate;

/** Two scripts that mean the same, of which the server gives another answer for the second, or fails. */
record HazardProof(String hazard, TestServer server, String before, String after) {
    /** The two forms differ in what stands for each {@code ?}. */
    static HazardProof of(String hazard, TestServer server, String template, String before, String after) {
        return new HazardProof(hazard, server, template.replace("?", before), template.replace("?", after));
    }

    /** A mistake in the test's own SQL proves nothing, so {@code isTheHazard} tells the failures that count. */
    static void assertAllHold(List<HazardProof> proofs, String setup, Predicate<AssertionError> isTheHazard) {
        TestServer.onEach(proofs.stream().map(HazardProof::server).distinct().toList(), server -> {
            try (SqlSession session = server.connect()) {
                session.run("create database hazards; use hazards;" + setup);
            }
            assertThat(proofs)
                    .filteredOn(proof -> proof.server == server && !proof.holds(isTheHazard))
                    .extracting(HazardProof::hazard)
                    .isEmpty();
        });
    }

    private boolean holds(Predicate<AssertionError> isTheHazard) {
        HiveSession.Answer expected = answer(before);
        try {
            return !answer(after).equals(expected);
        } catch (AssertionError failure) {
            return isTheHazard.test(failure);
        }
    }

    private HiveSession.Answer answer(String script) {
        try (SqlSession session = server.connect()) {
            return session.run("use hazards;" + script).get(0).sorted();
        }
    }
}
