package dev.hivetune.report.html;

import dev.hivetune.optimize.Rules;
import dev.hivetune.report.RulePage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A rule by which the ranking can be narrowed.
 *
 * @param cssClass that of its most important result: a change, an error, and so on
 */
record RuleChoice(String rule, String cssClass, long files) {
    static List<RuleChoice> of(Page page) {
        Map<String, String> cssClasses = new LinkedHashMap<>();
        page.changes().forEach(change -> cssClasses.putIfAbsent(change.place().rule(), "change"));
        for (UnchangedItem.Kind kind : UnchangedItem.Kind.values()) {
            page.unchanged(kind)
                    .forEach(item -> cssClasses.putIfAbsent(item.place().rule(), kind.cssClass()));
        }
        return cssClasses.entrySet().stream()
                .map(entry -> new RuleChoice(
                        entry.getKey(),
                        entry.getValue(),
                        page.ranked().stream()
                                .filter(file -> file.rules().contains(entry.getKey()))
                                .count()))
                .toList();
    }

    /** Empty for what no rule finds, such as a syntax error. */
    String summary() {
        return Rules.ALL.stream()
                .filter(known -> known.name().equals(rule))
                .map(known -> RulePage.of(known).summary())
                .findFirst()
                .orElse("");
    }
}
