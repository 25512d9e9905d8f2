package dev.hivetune.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** A resource of this package with named lists of words, such as the settings of each version or the functions of each kind. */
final class NameLists {
    private final Properties lists = new Properties();

    NameLists(String resource) {
        try (InputStream stream = NameLists.class.getResourceAsStream(resource)) {
            lists.load(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Set<String> keys() {
        return lists.stringPropertyNames();
    }

    List<String> get(String key) {
        return List.of(lists.getProperty(key).split(" ", -1));
    }

    /** The versions that a key such as {@code hive2+hive3} names. */
    static List<Target> versionsIn(String key) {
        return Stream.of(key.split("\\+", -1))
                .flatMap(version -> Target.named(version).stream())
                .toList();
    }
}
