package dev.hivetune.hivetests;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs every rule case that changes its script before and after, on both servers. */
class RuleCasesOnHiveTest {
    private static final Map<HiveServer, HiveSession> SESSIONS = new ConcurrentHashMap<>();
    private static final Set<String> PREPARED = ConcurrentHashMap.newKeySet();

    /** Each server works through the cases at its own pace, so that neither waits for the other. */
    private static final Map<HiveServer, ExecutorService> QUEUES = Stream.of(HiveServer.values())
            .collect(toMap(server -> server, server -> Executors.newSingleThreadExecutor()));

    @AfterAll
    static void disconnect() {
        QUEUES.values().forEach(ExecutorService::shutdownNow);
        SESSIONS.values().forEach(HiveSession::close);
    }

    @TestFactory
    List<DynamicTest> rewritesKeepRowsNamesAndTypes() {
        return CaseFile.all().stream()
                .flatMap(file ->
                        file.cases().stream().filter(RuleCase::mustFire).map(ruleCase -> queued(file, ruleCase)))
                .toList();
    }

    private static DynamicTest queued(CaseFile file, RuleCase ruleCase) {
        CompletableFuture<Void> both = CompletableFuture.allOf(Stream.of(HiveServer.values())
                .map(server -> CompletableFuture.runAsync(() -> compare(server, file, ruleCase), QUEUES.get(server)))
                .toArray(CompletableFuture<?>[]::new));
        return DynamicTest.dynamicTest(ruleCase.title(), both::join);
    }

    private static void compare(HiveServer server, CaseFile file, RuleCase ruleCase) {
        if (!ruleCase.runsOn(Target.valueOf(server.name()))) {
            return;
        }
        // A new session costs Tez a second, so only a case that changes settings gets its own.
        try (HiveSession own = ruleCase.changesSession() ? server.connect() : null) {
            HiveSession session = own != null ? own : SESSIONS.computeIfAbsent(server, HiveServer::connect);
            String database = file.rule().replace('-', '_');
            session.run("create database if not exists " + database + "; use " + database);
            if (PREPARED.add(server + database)) {
                session.run(file.setup());
            }
            List<HiveSession.Answer> before = answers(session, ruleCase, ruleCase.input());
            assertThat(before).as("the answers of %s", ruleCase.title()).isNotEmpty();
            assertThat(answers(session, ruleCase, ruleCase.output()))
                    .as("%s on %s", ruleCase.title(), server)
                    .isEqualTo(before);
        }
    }

    private static List<HiveSession.Answer> answers(HiveSession session, RuleCase ruleCase, String script) {
        return session.run(ruleCase.withValues(script)).stream()
                .map(answer -> ruleCase.isOrdered() ? answer : answer.sorted())
                .toList();
    }
}
