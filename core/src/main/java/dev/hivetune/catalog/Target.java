package dev.hivetune.catalog;

import java.util.List;
import java.util.Optional;

/** The Hive that a script is meant for. */
public enum Target {
    HIVE2("Hive 2", "mr"),
    HIVE3("Hive 3", "tez"),
    HIVE4("Hive 4", "tez"),
    /** Nobody said which. What is printed must be right on every version, and speed is judged for Hive 4 on Tez. */
    ANY_HIVE("Hive", "tez");

    /** The targets that name one version, oldest first. */
    public static final List<Target> VERSIONS = List.of(HIVE2, HIVE3, HIVE4);

    private final String title;
    private final String defaultEngine;

    Target(String title, String defaultEngine) {
        this.title = title;
        this.defaultEngine = defaultEngine;
    }

    public static Optional<Target> named(String name) {
        return VERSIONS.stream()
                .filter(target -> target.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The versions on which output must be right. */
    public List<Target> versions() {
        return this == ANY_HIVE ? VERSIONS : List.of(this);
    }

    public boolean mayBe(Target version) {
        return this == ANY_HIVE || this == version;
    }

    /** The one version by which speed is judged, and whose answers the embedded engine gives. */
    public Target assumed() {
        return this == ANY_HIVE ? HIVE4 : this;
    }

    /** The major version of {@link #assumed}. */
    public int version() {
        return VERSIONS.indexOf(assumed()) + 2;
    }

    public String title() {
        return title;
    }

    public String defaultEngine() {
        return defaultEngine;
    }
}
