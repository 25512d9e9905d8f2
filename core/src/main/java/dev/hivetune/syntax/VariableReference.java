package dev.hivetune.syntax;

import java.util.Locale;
import java.util.regex.Pattern;

/** What stands between the braces of {@code ${hiveconf:day}}. Without a namespace a name is a {@code hivevar}, never a setting. */
public record VariableReference(Namespace namespace, String name) {
    /** Hive's own pattern. Its one group is for {@link #parse}. Of nested references it finds the innermost. */
    public static final Pattern PATTERN = Pattern.compile("\\$\\{([^}$ ]++)}");

    /** Hive's own bound on variables whose values name other variables. */
    public static final int MAX_DEPTH = 40;

    public enum Namespace {
        HIVEVAR,
        HIVECONF,
        SYSTEM,
        ENV;

        private final String prefix = name().toLowerCase(Locale.ROOT) + ":";

        public String prefix() {
            return prefix;
        }
    }

    public static VariableReference parse(String written) {
        for (Namespace namespace : Namespace.values()) {
            if (written.startsWith(namespace.prefix)) {
                return new VariableReference(namespace, written.substring(namespace.prefix.length()));
            }
        }
        return new VariableReference(Namespace.HIVEVAR, written);
    }

    public static VariableReference toSetting(String key) {
        return new VariableReference(Namespace.HIVECONF, key);
    }

    public static VariableReference toVariable(String name) {
        return new VariableReference(Namespace.HIVEVAR, name);
    }

    /** With its namespace, as SET takes it. */
    public String qualifiedName() {
        return namespace.prefix + name;
    }

    /** As a script writes it. */
    public String text() {
        return "${" + qualifiedName() + "}";
    }
}
