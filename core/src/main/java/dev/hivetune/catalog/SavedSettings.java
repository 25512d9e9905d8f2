package dev.hivetune.catalog;

import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.VariableReference.Namespace;
import dev.hivetune.syntax.tree.Statement;
import java.util.regex.Pattern;

/** The variables in which a rewrite keeps the value of a setting that it changes, so that it can restore the value. */
public final class SavedSettings {
    private static final String SAVED = Namespace.HIVEVAR.prefix() + "saved.";

    private SavedSettings() {}

    public static String variableToSave(String key) {
        return SAVED + key;
    }

    public static String savedValueOf(String key) {
        return "${" + variableToSave(key) + "}";
    }

    static boolean isSavedValue(String variable) {
        return variable.startsWith(SAVED);
    }

    /** Whether a statement saves a setting's value, or puts it back. */
    public static boolean savesOrRestores(Statement statement) {
        return statement instanceof Statement.SetVariable set
                && set.value()
                        .filter(value -> value.equals(
                                isSavedValue(set.key())
                                        ? VariableReference.toSetting(set.key().substring(SAVED.length()))
                                                .text()
                                        : savedValueOf(set.key())))
                        .isPresent();
    }

    /** Whether a script may use a setting as a variable, other than to save it and put it back. */
    public static boolean isReadAsVariable(String key, String script) {
        return Pattern.compile("(?<!%s|%s)%s"
                        .formatted(
                                Pattern.quote(SAVED),
                                Pattern.quote(key + "=${" + Namespace.HIVECONF.prefix()),
                                Pattern.quote(key + "}")))
                .matcher(script)
                .find();
    }
}
