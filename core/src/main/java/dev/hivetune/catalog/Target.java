package dev.hivetune.catalog;

import java.util.Arrays;
import java.util.Optional;

/** The Hive that a script is meant for. */
public enum Target {
    HIVE2("Hive 2", "mr"),
    /** Not tested on a server of its own: hivetune prints for it only what is right on both others. */
    HIVE3("Hive 3", "tez"),
    HIVE4("Hive 4", "tez");

    private final String title;
    private final String defaultEngine;

    Target(String title, String defaultEngine) {
        this.title = title;
        this.defaultEngine = defaultEngine;
    }

    public static Optional<Target> named(String name) {
        return Arrays.stream(values())
                .filter(target -> target.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public String title() {
        return title;
    }

    public String defaultEngine() {
        return defaultEngine;
    }
}
