package dev.hivetune.catalog;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Hive that a script is meant for. */
public enum Target {
    HIVE2("Hive 2"),
    HIVE3("Hive 3"),
    HIVE4("Hive 4"),
    /** Nobody said which. What is printed must be right on every version, and speed is judged for Hive 4 on Tez. */
    ANY_HIVE("Hive");

    /** The targets that name one version, oldest first. */
    public static final List<Target> VERSIONS = List.of(HIVE2, HIVE3, HIVE4);

    /** The defaults that differ between them, in that order. */
    private static final Map<String, List<String>> DEFAULTS = Map.of(
            "hive.execution.engine", List.of("mr", "tez", "tez"),
            "hive.exec.dynamic.partition.mode", List.of("strict", "strict", "nonstrict"),
            "hive.vectorized.execution.enabled", List.of("false", "true", "true"));

    private final String title;

    Target(String title) {
        this.title = title;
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

    Optional<String> defaultOf(String key) {
        return Optional.ofNullable(DEFAULTS.get(key)).map(values -> values.get(VERSIONS.indexOf(assumed())));
    }

    /** For a message: {@code Hive 3 and 4}. */
    public static String titleOf(List<Target> versions) {
        String numbers = versions.stream()
                .map(version -> String.valueOf(version.version()))
                .collect(joining(", "));
        return "Hive " + numbers.replaceFirst(", (\\d)$", " and $1");
    }
}
