package dev.hivetune.hivetests.rewrites;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.hivetune.hivetests.TestServer;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs every rule case that changes its script before and after, on each server that its output is meant for. */
class RuleCasesOnHiveTest {
    private static final Map<TestServer, BeforeAndAfter> RUNNERS = new ConcurrentHashMap<>();

    /** Each server works through the cases at its own pace, so that none waits for another. */
    private static final Map<TestServer, ExecutorService> QUEUES =
            TestServer.all().stream().collect(toMap(server -> server, server -> Executors.newSingleThreadExecutor()));

    @AfterAll
    static void disconnect() {
        QUEUES.values().forEach(ExecutorService::shutdownNow);
        RUNNERS.values().forEach(BeforeAndAfter::close);
    }

    @TestFactory
    List<DynamicTest> rewritesKeepRowsNamesAndTypes() {
        String chosen = System.getProperty("cases.title", ".*");
        return CaseFile.all().stream()
                .flatMap(file -> file.cases().stream())
                .filter(ruleCase -> ruleCase.mustFire() && ruleCase.title().matches(chosen))
                .map(RuleCasesOnHiveTest::queued)
                .toList();
    }

    private static DynamicTest queued(RuleCase ruleCase) {
        CompletableFuture<Void> all = CompletableFuture.allOf(ruleCase.servers().stream()
                .map(TestServer::of)
                .map(server -> CompletableFuture.runAsync(() -> compare(server, ruleCase), QUEUES.get(server)))
                .toArray(CompletableFuture<?>[]::new));
        return DynamicTest.dynamicTest(ruleCase.title(), () -> {
            assumeFalse(
                    ruleCase.servers().isEmpty(), () -> "it runs on no server, since " + ruleCase.whyNotElsewhere());
            all.join();
        });
    }

    private static void compare(TestServer server, RuleCase ruleCase) {
        assertThat(RUNNERS.computeIfAbsent(server, BeforeAndAfter::new).compare(ruleCase, ruleCase.output()))
                .as("%s on %s", ruleCase.title(), server)
                .isEqualTo(new BeforeAndAfter.Same());
    }
}
