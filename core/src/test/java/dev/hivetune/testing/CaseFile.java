package dev.hivetune.testing;

import static java.util.stream.Collectors.joining;

import dev.hivetune.optimize.Rules;
import dev.hivetune.rewrite.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A rule's cases, from {@code rules/RULE.cases}. docs/internals.md describes the format. */
public record CaseFile(String rule, String setup, List<RuleCase> cases) {
    /** {@code -Dcases.rule=REGEX} narrows them. */
    public static List<CaseFile> all() {
        String chosen = System.getProperty("cases.rule", ".*");
        return Rules.ALL.stream()
                .map(Rule::name)
                .filter(name -> name.matches(chosen))
                .map(CaseFile::of)
                .toList();
    }

    public static CaseFile of(String rule) {
        return parse(rule, Samples.resource(resourceOf(rule)));
    }

    private static CaseFile parse(String rule, String content) {
        List<String> parts = Pattern.compile("(?m)^=== ").splitAsStream(content).toList();
        String setup = parts.get(0).strip();
        return new CaseFile(
                rule,
                setup,
                parts.stream()
                        .skip(1)
                        .map(text -> RuleCase.parse(text, rule, setup))
                        .toList());
    }

    /** Writes the file again, with what hivetune prints now as the expected text. */
    public CaseFile regenerate() throws IOException {
        String text = setup + "\n"
                + cases.stream()
                        .map(ruleCase -> "\n=== " + ruleCase.regenerated())
                        .collect(joining());
        Files.writeString(Path.of("src/test/resources", resourceOf(rule)), text);
        return parse(rule, text);
    }

    private static String resourceOf(String rule) {
        return "rules/" + rule + ".cases";
    }
}
