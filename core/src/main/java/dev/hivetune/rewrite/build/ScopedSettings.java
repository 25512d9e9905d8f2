package dev.hivetune.rewrite.build;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.SavedSettings;
import dev.hivetune.cost.Gain;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.VariableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Settings that hold for one statement: SET before it, and the earlier value after it. Where the script does not show
 * that value, it is saved in a variable. RESET would also drop a value that came from the URL or an init file. Use only
 * keys that have a default, since Hive leaves the variable of any other as text.
 */
public final class ScopedSettings {
    public record Setting(String key, String value) {
        public Setting(HiveSetting setting, String value) {
            this(setting.key(), value);
        }

        @Override
        public String toString() {
            return key + "=" + value;
        }
    }

    private ScopedSettings() {}

    /** Empty if a variable decides one of the settings, or if the script has switched variables off. */
    public static Optional<Finding.Advice> rewrite(
            ScriptStatement statement, List<Setting> settings, String strategy, Gain gain) {
        return canBeScoped(statement, settings)
                ? Optional.of(new Finding.Rewrite(
                        new Extent.SettingsOf(statement), strategy, () -> around(statement, settings), gain))
                : Optional.empty();
    }

    /** Keeps a setting's value, wherever it came from, for {@link #restoring}. */
    public static Setting saving(String key) {
        return new Setting(
                SavedSettings.variableToSave(key),
                VariableReference.toSetting(key).text());
    }

    public static Setting restoring(String key) {
        return new Setting(key, SavedSettings.savedValueOf(key));
    }

    public static boolean canBeScoped(ScriptStatement statement, List<Setting> settings) {
        return settings.stream().allMatch(setting -> canBeScoped(statement, setting.key()));
    }

    public static Edits around(ScriptStatement statement, List<Setting> settings) {
        StatementEdits edits =
                new StatementEdits(statement.source(), statement.syntax().span());
        List<Sql> before = new ArrayList<>();
        List<Sql> after = new ArrayList<>();
        for (Setting setting : settings) {
            String key = setting.key();
            Optional<String> written = statement.earlier().writtenValue(key);
            if (written.isEmpty()) {
                before.add(set(edits.style(), saving(key)));
            }
            before.add(set(edits.style(), setting));
            after.add(set(
                    edits.style(), written.map(value -> new Setting(key, value)).orElse(restoring(key))));
        }
        return new Edits(List.of(edits.before(before), edits.after(after)));
    }

    /** For a suggestion: {@code SET a=1; SET b=2;}. */
    public static String asText(List<Setting> settings) {
        return settings.stream().map(setting -> "SET " + setting + ";").collect(joining(" "));
    }

    private static Sql set(Style style, Setting setting) {
        return style.sql("set ?", Sql.of(setting.toString()));
    }

    private static boolean canBeScoped(ScriptStatement statement, String key) {
        boolean canBeRestored = statement.earlier().writtenValue(key).isPresent()
                || statement.settings().isOn(HiveSetting.VARIABLE_SUBSTITUTION);
        return canBeRestored
                && !statement.settings().isUndecided(key)
                && !statement.earlier().setFromPlaceholder(key);
    }
}
