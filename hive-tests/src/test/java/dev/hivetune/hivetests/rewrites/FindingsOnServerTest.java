package dev.hivetune.hivetests.rewrites;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.SqlSession;
import dev.hivetune.hivetests.TestServer;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs each rule case that says what its script gives, on every server that it is for: a trap must spring, and its cure hold. */
class FindingsOnServerTest {
    private static final String ERROR = "an error";
    private static final String PLAN = "a plan";

    /** {@code -Dcases.server=REGEX} narrows the servers. */
    @Test
    void scriptsGiveWhatTheirCasesSay() {
        String titles = System.getProperty("cases.title", ".*");
        List<RuleCase> cases = CaseFile.all().stream()
                .flatMap(file -> file.cases().stream())
                .filter(ruleCase ->
                        ruleCase.gives().isPresent() && ruleCase.title().matches(titles))
                .toList();
        assertThat(cases).isNotEmpty();
        List<TestServer> servers = TestServer.all().stream()
                .filter(server -> server.name().matches("(?i)" + System.getProperty("cases.server", ".*")))
                .toList();
        TestServer.onEach(servers, server -> {
            Map<String, List<RuleCase>> byRule = cases.stream()
                    .filter(ruleCase -> ruleCase.servers().contains(server.target()))
                    .collect(groupingBy(RuleCase::rule));
            assertThat(byRule.values().stream().flatMap(ofRule -> surprises(server, ofRule).stream()))
                    .isEmpty();
        });
    }

    private static List<String> surprises(TestServer server, List<RuleCase> cases) {
        List<String> surprises = new ArrayList<>();
        try (SqlSession session = server.connect()) {
            String database = "findings_" + cases.get(0).rule().replace('-', '_');
            session.run("create database " + database + "; use " + database + ";\n"
                    + cases.get(0).setup());
            for (RuleCase ruleCase : cases) {
                surprise(
                                server,
                                session,
                                ruleCase,
                                ruleCase.input(),
                                ruleCase.gives().orElseThrow())
                        .ifPresent(surprises::add);
                ruleCase.givesInstead()
                        .flatMap(expected -> surprise(
                                server, session, ruleCase, ruleCase.instead().orElseThrow(), expected))
                        .ifPresent(surprises::add);
            }
        }
        return surprises;
    }

    private static Optional<String> surprise(
            TestServer server, SqlSession session, RuleCase ruleCase, String written, String expected) {
        // Spark's EXPLAIN prints an error as its answer, and Spark is quick on empty tables.
        String script =
                (expected.equals(PLAN) && !server.target().isSpark() ? "explain " : "") + ruleCase.withValues(written);
        try {
            List<String> rows = session.run(script).stream()
                    .flatMap(answer -> answer.sorted().rows().stream())
                    .map(row -> row.replace("\t", " | "))
                    .toList();
            String given = rows.isEmpty() ? "no rows" : String.join("\n", rows);
            return expected.equals(PLAN) || given.equals(expected)
                    ? Optional.empty()
                    : Optional.of(ruleCase.title() + ": " + given);
        } catch (AssertionError refused) {
            return expected.equals(ERROR)
                    ? Optional.empty()
                    : Optional.of(ruleCase.title() + ": " + refused.getMessage());
        } finally {
            tablesMadeBy(written).forEach(table -> session.run("drop table if exists " + table));
        }
    }

    private static List<String> tablesMadeBy(String script) {
        return ScriptParser.parse(new Source("script", script)).statements().stream()
                .flatMap(statement -> statement instanceof Statement.CreateTable create
                        ? Stream.of(create.name().key())
                        : Stream.empty())
                .toList();
    }
}
