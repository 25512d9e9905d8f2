package dev.hivetune.engine.variables;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.format.HiveDefaults;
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
    private static final String HIVECONF = "hiveconf:";
    private static final String HIVEVAR = "hivevar:";
    private static final String SYSTEM = "system:";
    private static final String ENVIRONMENT = "env:";

    /** Over Hive's defaults and this process's properties. */
    public Variables(Settings settings) {
        this(settings, name -> inThisProcess(name, settings));
    }

    boolean areSubstituted() {
        return valueOf(HIVECONF + HiveSetting.VARIABLE_SUBSTITUTION)
                .filter("false"::equalsIgnoreCase)
                .isEmpty();
    }

    /** Without a namespace a name is a {@code hivevar}, never a setting. */
    Optional<String> valueOf(String name) {
        if (name.startsWith(HIVECONF)) {
            return settings.get(name.substring(HIVECONF.length())).or(() -> inherited.apply(name));
        }
        if (name.startsWith(SYSTEM)) {
            return settings.get(name).or(() -> inherited.apply(name));
        }
        if (name.startsWith(ENVIRONMENT)) {
            return Optional.ofNullable(System.getenv(name.substring(ENVIRONMENT.length())));
        }
        String key = name.startsWith(HIVEVAR) ? name.substring(HIVEVAR.length()) : name;
        return Optional.ofNullable(settings.variables().get(key)).or(() -> inherited.apply(HIVEVAR + key));
    }

    private static Optional<String> inThisProcess(String name, Settings settings) {
        String key = name.substring(name.indexOf(':') + 1);
        if (name.startsWith(HIVECONF)) {
            return settings.orDefault(key).or(() -> HiveDefaults.setting(key));
        }
        return name.startsWith(SYSTEM) && !key.isEmpty()
                ? Optional.ofNullable(System.getProperty(key))
                : Optional.empty();
    }

    /** What SET prints for a name, or for none. */
    public List<String> listing(String name) {
        if (!name.isEmpty() && !name.equals("-v")) {
            return List.of(valueOf(name)
                    .or(() -> valueOf(HIVECONF + name))
                    .map(value -> name + "=" + value)
                    .orElse(name + " is undefined"));
        }
        Map<String, String> all = new TreeMap<>(settings.configuration());
        settings.variables().forEach((key, value) -> all.put(HIVEVAR + key, value));
        return all.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .toList();
    }

    String explainMissing(String name) {
        String problem = "${" + name + "} has no value";
        if (name.startsWith(SYSTEM) || name.startsWith(ENVIRONMENT)) {
            return problem;
        }
        String key = name.substring(name.indexOf(':') + 1);
        if (name.startsWith(HIVECONF)) {
            return problem + "; give it one with --hiveconf " + key + "=…";
        }
        return problem
                + (settings.get(key).isPresent()
                        ? "; the setting of that name is ${hiveconf:" + key + "}"
                        : "; give it one with --hivevar " + key + "=…");
    }
}
