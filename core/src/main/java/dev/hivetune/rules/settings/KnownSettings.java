package dev.hivetune.rules.settings;

import dev.hivetune.catalog.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;

/** The names that each Hive's SET takes, without the time that loading HiveConf needs. A test holds them to it. */
public final class KnownSettings {
    private static final Properties LISTS = load();
    private static final Set<String> HIVE2 = names("both", "hive2");
    private static final Set<String> HIVE3 = names("both", "hive2", "hive4");
    private static final Set<String> HIVE4 = names("both", "hive4");

    /** Gone from Hive, but SET still takes them. */
    static final Set<String> TOLERATED = names("tolerated");

    /** Those of Hadoop and Tez that scripts often set. Hive takes any name that does not start with {@code hive.}. */
    static final Set<String> OF_HADOOP = names("hadoop");

    private KnownSettings() {}

    /** For Hive 3, those of both others. */
    public static Set<String> of(Target target) {
        return switch (target) {
            case HIVE2 -> HIVE2;
            case HIVE3 -> HIVE3;
            case HIVE4, ANY_HIVE -> HIVE4;
        };
    }

    private static Set<String> names(String... lists) {
        Set<String> names = new HashSet<>();
        for (String list : lists) {
            Collections.addAll(names, LISTS.getProperty(list).split(" ", -1));
        }
        return Collections.unmodifiableSet(names);
    }

    private static Properties load() {
        Properties lists = new Properties();
        try (InputStream resource = KnownSettings.class.getResourceAsStream("names.properties")) {
            lists.load(resource);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lists;
    }
}
