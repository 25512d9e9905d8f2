package dev.hivetune.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds each rule to its case file. {@code -Dcases.update} writes the expected text anew; review the diff. */
class RuleCasesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        if (Boolean.getBoolean("cases.update")) {
            for (CaseFile file : CaseFile.all()) {
                file.regenerate();
            }
            return Stream.empty();
        }
        return CaseFile.all().stream()
                .flatMap(file -> file.cases().stream())
                .map(ruleCase -> DynamicTest.dynamicTest(ruleCase.title(), () -> {
                    if (ruleCase.isAboutCheck()) {
                        checkFindings(ruleCase);
                    } else {
                        checkRewrite(ruleCase);
                    }
                }));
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
