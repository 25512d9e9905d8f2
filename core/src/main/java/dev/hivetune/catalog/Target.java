package dev.hivetune.catalog;

import java.util.Arrays;
import java.util.Optional;

/** The Hive that a script is meant for. */
public enum Target {
    HIVE2(2, "mr"),
    /** Not tested on a server of its own: hivetune prints for it only what is right on both others. */
    HIVE3(3, "tez"),
    HIVE4(4, "tez");

    private final int version;
    private final String defaultEngine;

    Target(int version, String defaultEngine) {
        this.version = version;
        this.defaultEngine = defaultEngine;
    }

    public static Optional<Target> named(String name) {
        return Arrays.stream(values())
                .filter(target -> target.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public int version() {
        return version;
    }

    public String title() {
        return "Hive " + version;
    }

    public String defaultEngine() {
        return defaultEngine;
    }
}
