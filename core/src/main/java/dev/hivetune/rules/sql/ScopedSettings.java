package dev.hivetune.rules.sql;

import static java.util.stream.Collectors.joining;

import dev.hivetune.cost.Gain;
import dev.hivetune.rules.Extent;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.syntax.Edits;
import java.util.List;
import java.util.Optional;

/**
 * Settings that hold for one statement: SET before it, and after it the user's own value or RESET. RESET goes back to
 * the site's configuration, and does nothing for a key that has no value there, so use only keys with a default.
 */
public final class ScopedSettings {
    public record Setting(String key, String value) {
        @Override
        public String toString() {
            return key + "=" + value;
        }
    }

    private ScopedSettings() {}

    /** Empty if a value in force came from a placeholder, and so cannot be written again. */
    public static Optional<Finding.Advice> rewrite(
            ScriptStatement statement, List<Setting> settings, String strategy, Gain gain) {
        return settings.stream().anyMatch(setting -> comesFromPlaceholder(statement, setting.key()))
                ? Optional.empty()
                : Optional.of(new Finding.Rewrite(
                        new Extent.SettingsOf(statement), strategy, () -> around(statement, settings), gain));
    }

    private static Edits around(ScriptStatement statement, List<Setting> settings) {
        StatementEdits edits =
                new StatementEdits(statement.source(), statement.syntax().span());
        Style style = edits.style();
        List<Sql> before = settings.stream().map(setting -> set(style, setting)).toList();
        List<Sql> after = settings.stream()
                .map(Setting::key)
                .map(key -> statement
                        .settings()
                        .get(key)
                        .map(value -> set(style, new Setting(key, value)))
                        .orElseGet(() -> style.sql("reset ?", Sql.of(key))))
                .toList();
        return new Edits(List.of(edits.before(before), edits.after(after)));
    }

    /** For a suggestion: {@code SET a=1; SET b=2;}. */
    public static String asText(List<Setting> settings) {
        return settings.stream().map(setting -> "SET " + setting + ";").collect(joining(" "));
    }

    private static Sql set(Style style, Setting setting) {
        return style.sql("set ?", Sql.of(setting.toString()));
    }

    private static boolean comesFromPlaceholder(ScriptStatement statement, String key) {
        return statement.settings().isUndecided(key) || statement.earlier().setFromPlaceholder(key);
    }
}
