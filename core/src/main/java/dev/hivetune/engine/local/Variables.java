package dev.hivetune.engine.local;

import dev.hivetune.catalog.Settings;
import dev.hivetune.hive.format.HiveDefaults;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What {@code ${name}} and {@code SET name} find. */
record Variables(Settings settings) {
    private static final String HIVECONF = "hiveconf:";
    private static final String HIVEVAR = "hivevar:";
    private static final String SYSTEM = "system:";
    private static final String ENVIRONMENT = "env:";

    /** Without a namespace a name is a {@code hivevar}, never a setting. */
    Optional<String> valueOf(String name) {
        if (name.startsWith(HIVECONF)) {
            String key = name.substring(HIVECONF.length());
            return settings.get(key).or(() -> HiveDefaults.setting(key));
        }
        if (name.startsWith(SYSTEM)) {
            String key = name.substring(SYSTEM.length());
            return settings.get(name).or(() -> Optional.ofNullable(key.isEmpty() ? null : System.getProperty(key)));
        }
        if (name.startsWith(ENVIRONMENT)) {
            return Optional.ofNullable(System.getenv(name.substring(ENVIRONMENT.length())));
        }
        return Optional.ofNullable(
                settings.variables().get(name.startsWith(HIVEVAR) ? name.substring(HIVEVAR.length()) : name));
    }

    /** What SET prints for a name, or for none. */
    List<String> listing(String name) {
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
