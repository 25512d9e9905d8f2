package dev.hivetune.catalog;

import dev.hivetune.syntax.Placeholders;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The session's configuration and variables at one point of a script. */
public record Settings(Target target, Map<String, String> configuration, Map<String, String> variables) {
    private static final String HIVECONF = "hiveconf:";
    private static final String HIVEVAR = "hivevar:";

    public Settings {
        configuration = Map.copyOf(configuration);
        variables = Map.copyOf(variables);
    }

    public static Settings of(Target target) {
        return new Settings(target, Map.of(), Map.of());
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(configuration.get(key));
    }

    /** A switch as Hadoop reads it: anything but true or false leaves the default. */
    public boolean isOn(String key, boolean byDefault) {
        String opposite = String.valueOf(!byDefault);
        return get(key).filter(opposite::equalsIgnoreCase).isPresent() != byDefault;
    }

    /** Whether a key was set from a placeholder that has no value here. */
    public boolean isUndecided(String key) {
        return get(key).filter(Placeholders::occurIn).isPresent();
    }

    public String engine() {
        return get("hive.execution.engine").orElse(target.defaultEngine()).toLowerCase(Locale.ROOT);
    }

    /** After {@code SET key=value}. */
    public Settings with(String key, String value) {
        String expanded = substitute(value);
        if (key.startsWith(HIVEVAR)) {
            return new Settings(target, configuration, put(variables, key.substring(HIVEVAR.length()), expanded));
        }
        String name = key.startsWith(HIVECONF) ? key.substring(HIVECONF.length()) : key;
        return new Settings(target, put(configuration, name, expanded), variables);
    }

    /** After {@code RESET}, which leaves variables alone. */
    public Settings reset(List<String> keys) {
        Map<String, String> kept = new HashMap<>(configuration);
        kept.keySet().removeIf(key -> keys.isEmpty() || keys.contains(key));
        return new Settings(target, kept, variables);
    }

    /** Fills in the placeholders that have a value. */
    public String substitute(String text) {
        return Placeholders.substitute(text, this::valueOf);
    }

    private Optional<String> valueOf(String placeholder) {
        if (placeholder.startsWith(HIVECONF)) {
            return get(placeholder.substring(HIVECONF.length()));
        }
        return Optional.ofNullable(
                variables.get(placeholder.startsWith(HIVEVAR) ? placeholder.substring(HIVEVAR.length()) : placeholder));
    }

    private static Map<String, String> put(Map<String, String> entries, String key, String value) {
        Map<String, String> changed = new HashMap<>(entries);
        changed.put(key, value);
        return changed;
    }
}
