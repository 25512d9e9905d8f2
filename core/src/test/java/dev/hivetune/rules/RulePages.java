package dev.hivetune.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Rules;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.testing.CaseFile;
import dev.hivetune.testing.RuleCase;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Writes docs/rules from each rule's {@link Manual} and its first case. */
final class RulePages {
    private RulePages() {}

    static String page(CaseFile file) {
        Rule rule = Rules.named(file.rule());
        Manual manual = rule.manual();
        return paragraphs(
                "# " + rule.name(),
                "Applies to " + engines(rule) + ".",
                "## What",
                manual.what(),
                "## Why",
                manual.why(),
                "## Example",
                example(file.cases().get(0)),
                manual.example(),
                "## Safety",
                manual.safety(),
                "<!-- Generated from %s.java and %s.cases. -->"
                        .formatted(rule.getClass().getSimpleName(), rule.name()));
    }

    static String index() {
        return paragraphs(
                "# Rules",
                "`hivetune rules` lists the rules, and `hivetune rules NAME` prints a page.",
                "## Rewritten by `optimize`",
                "`check` reports these too.",
                table(true),
                "## Only reported by `check`",
                "Their fix changes the result or needs your knowledge of the data.",
                table(false),
                "<!-- Generated from the rules' sources. -->");
    }

    private static String table(boolean rewriting) {
        return Rules.ALL.stream()
                .filter(rule -> CaseFile.of(rule.name()).cases().stream().anyMatch(RuleCase::mustFire) == rewriting)
                .sorted(Comparator.comparing(Rule::name))
                .map(rule ->
                        "| [%s](%s.md) | %s | %s |".formatted(rule.name(), rule.name(), engines(rule), rule.summary()))
                .collect(joining("\n", "| Rule | On | Finds |\n|---|---|---|\n", ""));
    }

    private static String engines(Rule rule) {
        return rule.engines().stream().sorted().map(EngineFamily::title).collect(joining(" and "));
    }

    private static String example(RuleCase first) {
        assertThat(first.mustFire() || first.mustFind())
                .as("whether the first case of %s shows the rule at work", first.rule())
                .isTrue();
        if (first.mustFire()) {
            return paragraphs(conditions(first), sql(first.input()), "becomes", sql(first.output()));
        }
        return paragraphs(
                conditions(first),
                sql(first.input()),
                first.gives().map(rows -> answer(first, rows)).orElse(""),
                "`check` reports:",
                "```text\n" + first.report().replaceAll("(?m)^input:", "") + "\n```",
                first.instead().map(cured -> "Write instead:\n\n" + sql(cured)).orElse(""),
                first.givesInstead().map(rows -> answer(first, rows)).orElse(""));
    }

    private static String answer(RuleCase example, String rows) {
        List<Target> servers = example.servers();
        String where = example.target().isSpark() ? example.target().title() : Target.titleOf(servers);
        return "On " + where + " that gives"
                + (rows.matches("no rows|an error") ? " " + rows + "." : ":\n\n```text\n" + rows + "\n```");
    }

    /** What the reader would have to give to see the same. */
    private static String conditions(RuleCase example) {
        List<String> given = example.header().entrySet().stream()
                .map(entry -> switch (entry.getKey()) {
                    case "target" -> "`--target " + entry.getValue() + "`";
                    case "strategy" -> "`--strategy " + example.rule() + "=" + entry.getValue() + "`";
                    case "schema" -> "the tables' DDL";
                    case "statistics" -> "statistics";
                    default -> "";
                })
                .filter(condition -> !condition.isEmpty())
                .toList();
        return given.isEmpty() ? "" : "With " + String.join(" and ", given) + ":";
    }

    private static String sql(String script) {
        return "```sql\n" + script + "```";
    }

    private static String paragraphs(String... parts) {
        return Stream.of(parts)
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .collect(joining("\n\n", "", "\n"));
    }
}
