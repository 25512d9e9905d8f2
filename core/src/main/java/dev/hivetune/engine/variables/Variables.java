package dev.hivetune.engine.variables;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.format.HiveDefaults;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.VariableReference.Namespace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What {@code ${name}} and {@code SET name} find.
 *
 * @param inherited the value of what the settings do not hold, by its name with the namespace, as in {@code hiveconf:x}
 */
public record Variables(Settings settings, Function<String, Optional<String>> inherited) {
    /** Over Hive's defaults and this process's properties. */
    public Variables(Settings settings) {
        this(settings, name -> inThisProcess(VariableReference.parse(name), settings));
    }

    /** What a session answers to {@code SET name}. An equals sign or a semicolon would make more of that than a question. */
    public static Optional<String> askedWithSet(String name, Function<String, Optional<String>> session) {
        return name.contains("=") || name.contains(";")
                ? Optional.empty()
                : session.apply("SET " + name)
                        .filter(answer -> answer.startsWith(name + "="))
                        .map(answer -> answer.substring(name.length() + 1));
    }

    boolean areSubstituted() {
        return valueOf(VariableReference.toSetting(HiveSetting.VARIABLE_SUBSTITUTION.key()))
                .filter("false"::equalsIgnoreCase)
                .isEmpty();
    }

    Optional<String> valueOf(VariableReference reference) {
        return settings.valueOf(reference)
                .or(() -> reference.namespace() == Namespace.ENV
                        ? Optional.ofNullable(System.getenv(reference.name()))
                        : inherited.apply(reference.qualifiedName()));
    }

    private static Optional<String> inThisProcess(VariableReference reference, Settings settings) {
        String key = reference.name();
        if (reference.namespace() == Namespace.HIVECONF) {
            return settings.orDefault(key).or(() -> HiveDefaults.setting(key));
        }
        return reference.namespace() == Namespace.SYSTEM && !key.isEmpty()
                ? Optional.ofNullable(System.getProperty(key))
                : Optional.empty();
    }

    /** What SET prints for a name, or for none. */
    public List<String> listing(String name) {
        if (!name.isEmpty() && !name.equals("-v")) {
            return List.of(valueOf(VariableReference.parse(name))
                    .or(() -> valueOf(VariableReference.toSetting(name)))
                    .map(value -> name + "=" + value)
                    .orElse(name + " is undefined"));
        }
        Map<String, String> all = new TreeMap<>(settings.configuration());
        settings.variables()
                .forEach((key, value) ->
                        all.put(VariableReference.toVariable(key).qualifiedName(), value));
        return all.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .toList();
    }

    String explainMissing(String written) {
        VariableReference reference = VariableReference.parse(written);
        String key = reference.name();
        return "${" + written + "} has no value"
                + switch (reference.namespace()) {
                    case SYSTEM, ENV -> "";
                    case HIVECONF -> "; give it one with --hiveconf " + key + "=…";
                    case HIVEVAR ->
                        settings.get(key).isPresent()
                                ? "; the setting of that name is "
                                        + VariableReference.toSetting(key).text()
                                : "; give it one with --hivevar " + key + "=…";
                };
    }
}
