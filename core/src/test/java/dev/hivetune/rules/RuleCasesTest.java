package dev.hivetune.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Rules;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds each rule to its case file, and docs/rules to both. {@code -Dcases.update=true} writes the expected text and
 * the pages anew; review the diff.
 */
class RuleCasesTest {
    private static final Path PAGES = Path.of("../docs/rules");
    private static final Path INDEX = PAGES.resolve("README.md");

    @Test
    void thePagesAreCurrent() throws IOException {
        assumeFalse(isUpdating());
        for (CaseFile file : CaseFile.all()) {
            assertThat(pageOf(file.rule())).content(StandardCharsets.UTF_8).isEqualTo(RulePages.page(file));
        }
        assertThat(INDEX).content(StandardCharsets.UTF_8).isEqualTo(RulePages.index());
        try (Stream<Path> pages = Files.list(PAGES)) {
            assertThat(pages.filter(page -> !page.equals(INDEX)))
                    .containsExactlyInAnyOrderElementsOf(
                            Rules.ALL.stream().map(rule -> pageOf(rule.name())).toList());
        }
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        if (isUpdating()) {
            for (CaseFile file : chosenFiles()) {
                Files.writeString(pageOf(file.rule()), RulePages.page(file.regenerate()));
            }
            Files.writeString(INDEX, RulePages.index());
            return Stream.empty();
        }
        return chosenFiles().stream()
                .flatMap(file -> file.cases().stream())
                .map(ruleCase -> DynamicTest.dynamicTest(ruleCase.title(), () -> {
                    if (ruleCase.isAboutCheck()) {
                        checkFindings(ruleCase);
                    } else {
                        checkRewrite(ruleCase);
                    }
                }));
    }

    private static List<CaseFile> chosenFiles() {
        return CaseFile.all().stream()
                .filter(file -> file.rule().matches(System.getProperty("cases.rules", ".*")))
                .toList();
    }

    private static boolean isUpdating() {
        return Boolean.getBoolean("cases.update");
    }

    private static Path pageOf(String rule) {
        return PAGES.resolve(rule + ".md");
    }

    private static void checkFindings(RuleCase ruleCase) {
        List<Diagnostic> found = ruleCase.check(ruleCase.input());

        assertThat(found.stream().anyMatch(diagnostic -> diagnostic.rule().equals(ruleCase.namedRule())))
                .as("whether the rule finds anything in '%s'", ruleCase.title())
                .isEqualTo(ruleCase.mustFind());
        assertThat(RuleCase.report(found)).isEqualTo(ruleCase.report());
        assertThat(RuleCase.report(ruleCase.check("\uFEFF" + windows(ruleCase.input()))))
                .as("as Windows saves it")
                .isEqualTo(ruleCase.report());
        ruleCase.instead()
                .ifPresent(cured ->
                        assertThat(ruleCase.check(cured)).as("after the cure").isEmpty());
    }

    private static void checkRewrite(RuleCase ruleCase) {
        Optimized result = ruleCase.optimize(ruleCase.input(), true);
        assertThat(result.syntaxErrors()).isEmpty();
        assertThat(result.changes().stream()
                        .anyMatch(change -> change.finding().rule().equals(ruleCase.namedRule())))
                .as("whether the rule fires in '%s'", ruleCase.title())
                .isEqualTo(ruleCase.mustFire());
        assertThat(result.text()).isEqualTo(ruleCase.output());
        assertThat(RuleCase.report(result)).isEqualTo(ruleCase.report());
        assertThat(ruleCase.optimize(result.text(), false).text())
                .as("a second run")
                .isEqualTo(result.text());
        assertThat(ruleCase.optimize("\uFEFF" + windows(ruleCase.input()), false)
                        .text())
                .as("as Windows saves it")
                .isEqualTo("\uFEFF" + windows(result.text()));
    }

    private static String windows(String text) {
        return text.replace("\n", "\r\n");
    }
}
