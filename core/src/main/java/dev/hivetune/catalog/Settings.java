package dev.hivetune.catalog;

import dev.hivetune.api.PublicApi;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.VariableReference.Namespace;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.pcollections.HashPMap;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** The session's configuration and variables at one point of a script. */
@PublicApi(onlyMarkedMembers = true)
public record Settings(
        @PublicApi Target target,
        @PublicApi Map<String, String> configuration,
        @PublicApi Map<String, String> variables) {
    private static final String HIVECONF = Namespace.HIVECONF.prefix();
    private static final String HIVEVAR = Namespace.HIVEVAR.prefix();
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,15}");

    @PublicApi
    public Settings {
        configuration = persistent(configuration);
        variables = persistent(variables);
    }

    @PublicApi
    public static Settings of(Target target) {
        return new Settings(target, Map.of(), Map.of());
    }

    /** A session in which nothing is set, on the version that is assumed if nobody names one. */
    public static Settings defaults() {
        return of(Target.ANY_HIVE.assumed());
    }

    @PublicApi
    public Optional<String> get(String key) {
        return Optional.ofNullable(configuration.get(key));
    }

    /** What the session has set it to, without the default. */
    public Optional<String> get(HiveSetting setting) {
        return get(setting.key());
    }

    public Optional<String> get(SparkSetting setting) {
        return get(setting.key());
    }

    public boolean isSwitchedOff(SparkSetting setting) {
        return get(setting).filter("false"::equalsIgnoreCase).isPresent();
    }

    public boolean isSet(HiveSetting setting) {
        return get(setting).isPresent();
    }

    /** With the default of the target's {@linkplain Target#dialect dialect}. Empty text if there is none. */
    public String value(HiveSetting setting) {
        return get(setting).or(() -> setting.defaultIn(target.dialect())).orElse("");
    }

    /** A switch as Hadoop reads it: anything but true or false leaves the default. Without a default it is off. */
    public boolean isOn(HiveSetting setting) {
        return setting.defaultIn(target.dialect()).filter("true"::equals).isPresent()
                ? !isSwitchedOff(setting)
                : get(setting).filter("true"::equalsIgnoreCase).isPresent();
    }

    /** Whether the session itself says so, whatever the default. */
    public boolean isSwitchedOff(HiveSetting setting) {
        return get(setting).filter("false"::equalsIgnoreCase).isPresent();
    }

    /** Whether it is on, and no placeholder could switch it off. */
    public boolean isSurelyOn(HiveSetting setting) {
        return isOn(setting) && !isUndecided(setting);
    }

    /** Whether some version that the target may be has the switch, and has it on. */
    public boolean mayBeOn(HiveSetting setting) {
        return onEachVersion().stream().anyMatch(session -> session.supports(setting) && session.isOn(setting));
    }

    public boolean supports(HiveSetting setting) {
        return setting.existsIn(target.dialect());
    }

    /** Whether a name in backticks is a regular expression that picks columns. */
    public boolean readsColumnPatterns() {
        return value(HiveSetting.QUOTED_IDENTIFIERS).equalsIgnoreCase("none");
    }

    /** Of a setting whose default is a whole number. Any other value leaves that default. */
    public long number(HiveSetting setting) {
        return getNumber(setting)
                .orElseGet(
                        () -> Long.parseLong(setting.defaultIn(target.dialect()).orElseThrow()));
    }

    /** What the session has set it to, if that is a whole number. */
    public OptionalLong getNumber(HiveSetting setting) {
        return get(setting).stream()
                .filter(WHOLE_NUMBER.asMatchPredicate())
                .mapToLong(Long::parseLong)
                .findFirst();
    }

    public boolean isUndecided(HiveSetting setting) {
        return isUndecided(setting.key());
    }

    /** Whether a key was set from a placeholder that has no value here. */
    public boolean isUndecided(String key) {
        return get(key).filter(Placeholders::occurIn).isPresent();
    }

    public String engine() {
        return value(HiveSetting.EXECUTION_ENGINE).toLowerCase(Locale.ROOT);
    }

    /** The name of the format that a new table gets if its statement gives none. */
    public String defaultFileFormat(boolean external) {
        String managed = value(HiveSetting.DEFAULT_MANAGED_FILE_FORMAT);
        return external || managed.equalsIgnoreCase("none") ? value(HiveSetting.DEFAULT_FILE_FORMAT) : managed;
    }

    /** With the target's default, if the key is that of a {@link HiveSetting}. */
    public Optional<String> orDefault(String key) {
        return get(key).or(() -> HiveSetting.withKey(key).flatMap(setting -> setting.defaultIn(target.dialect())));
    }

    public Settings withTarget(Target other) {
        return new Settings(other, configuration, variables);
    }

    /** The same session on each version that it may be on. */
    public List<Settings> onEachVersion() {
        return target.versions().stream().map(this::withTarget).toList();
    }

    /** After {@code SET key=value}. */
    @PublicApi
    public Settings with(String key, String value) {
        String expanded = substitute(value);
        if (key.startsWith(HIVEVAR)) {
            String name = key.substring(HIVEVAR.length());
            // The session's first value is unknown. Its placeholder must not be filled in later, with another.
            boolean savesUnknown = SavedSettings.isSavedValue(key) && Placeholders.occurIn(expanded);
            PMap<String, String> all = persistent(variables);
            return new Settings(target, configuration, savesUnknown ? all.minus(name) : all.plus(name, expanded));
        }
        String name = withoutNamespace(key);
        return expanded.equals(SavedSettings.savedValueOf(name))
                ? reset(List.of(name))
                : new Settings(target, persistent(configuration).plus(name, expanded), variables);
    }

    /** Two sessions that differ only in their {@link SavedSettings} are the same to a script. */
    public Settings withoutSavedValues() {
        List<String> saved = variables.keySet().stream()
                .filter(name -> SavedSettings.isSavedValue(HIVEVAR + name))
                .toList();
        return new Settings(target, configuration, persistent(variables).minusAll(saved));
    }

    /** {@code hiveconf:x} and {@code x} are one setting. */
    public static String withoutNamespace(String key) {
        return key.startsWith(HIVECONF) ? key.substring(HIVECONF.length()) : key;
    }

    /** After {@code RESET}, which leaves variables alone. */
    public Settings reset(List<String> keys) {
        return new Settings(
                target, keys.isEmpty() ? Map.of() : persistent(configuration).minusAll(keys), variables);
    }

    /** After a {@code RESET} in a session whose first values are known, and so come back. */
    public Settings resetTo(Settings initial, List<String> keys) {
        return new Settings(target, persistent(initial.configuration).plusAll(reset(keys).configuration), variables);
    }

    /** Fills in the placeholders that have a value. */
    public String substitute(String text) {
        return Placeholders.substitute(text, this::valueOf);
    }

    /** Where a namespace lacks a name, Hive looks for a variable that is called so, namespace and all. */
    public Optional<String> valueOf(VariableReference reference) {
        Optional<String> own =
                switch (reference.namespace()) {
                    case HIVEVAR -> Optional.ofNullable(variables.get(reference.name()));
                    case HIVECONF -> get(reference.name());
                    case SYSTEM -> get(reference.qualifiedName());
                    case ENV -> Optional.empty();
                };
        return own.or(() -> Optional.ofNullable(variables.get(reference.qualifiedName())));
    }

    /** Each statement keeps the settings that it sees, so a SET must not copy them all. */
    private static PMap<String, String> persistent(Map<String, String> entries) {
        return entries instanceof HashPMap<String, String> shared ? shared : HashTreePMap.from(entries);
    }
}
