package dev.hivetune.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The names that each Hive's SET takes, without the time that loading HiveConf needs. A test holds them to it. */
public final class KnownSettings {
    private static final NameLists LISTS = new NameLists("settings.properties");
    private static final Map<Target, Set<String>> BY_TARGET =
            Stream.of(Target.values()).collect(toMap(target -> target, KnownSettings::listedFor));

    /** Gone from Hive, but SET still takes them. */
    public static final Set<String> TOLERATED = Set.copyOf(LISTS.get("tolerated"));

    /** Those of Hadoop and Tez that scripts often set. Hive takes any name that does not start with {@code hive.}. */
    public static final Set<String> OF_HADOOP = Set.copyOf(LISTS.get("hadoop"));

    private KnownSettings() {}

    /** Those that at least one version of the target has. */
    public static Set<String> of(Target target) {
        return requireNonNull(BY_TARGET.get(target));
    }

    /** Whether a SET of this key, written without a namespace, succeeds on each version that the target may be. */
    public static boolean everyVersionTakes(Target target, String key) {
        return !key.startsWith("hive.")
                || TOLERATED.contains(key)
                || versionsWith(key).containsAll(target.versions());
    }

    /** Of a key that the target lacks: whether an older version had it. */
    public static boolean wasRemovedBefore(Target target, String key) {
        return versionsWith(key).stream().anyMatch(version -> version.version() < target.version());
    }

    /** Oldest first. */
    public static List<Target> versionsWith(String key) {
        return Target.HIVE_VERSIONS.stream()
                .filter(version -> of(version).contains(key))
                .toList();
    }

    private static Set<String> listedFor(Target target) {
        Set<String> names = new HashSet<>();
        for (String key : LISTS.keys()) {
            if (NameLists.versionsIn(key).stream().anyMatch(target::mayBe)) {
                names.addAll(LISTS.get(key));
            }
        }
        return Collections.unmodifiableSet(names);
    }
}
