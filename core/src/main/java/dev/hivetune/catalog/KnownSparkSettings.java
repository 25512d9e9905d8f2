package dev.hivetune.catalog;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.Set;

/** The few names of Spark's settings that {@code check} needs. A test holds them to the real Sparks. */
public final class KnownSparkSettings {
    private static final NameLists LISTS = new NameLists("spark-settings.properties");

    /** Those that scripts often set. A name within two letters of one is misspelt, unless it is here itself. */
    public static final Set<String> COMMON = Set.copyOf(LISTS.get("common"));

    /** Gone from Spark, which takes any name that it does not know. */
    public static final Set<String> IGNORED = Set.copyOf(LISTS.get("ignored"));

    private KnownSparkSettings() {}

    /** The removed settings that every version of the target refuses, each with the one value that it still takes. */
    public static Map<String, String> refusedBy(Target target) {
        return LISTS.keys().stream()
                .filter(key -> NameLists.versionsIn(key).containsAll(target.versions()))
                .flatMap(key -> LISTS.get(key).stream())
                .map(entry -> entry.split("=", 2))
                .collect(toMap(entry -> entry[0], entry -> entry[1]));
    }
}
