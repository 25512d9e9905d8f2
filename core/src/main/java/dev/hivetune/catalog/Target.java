package dev.hivetune.catalog;

import static java.util.stream.Collectors.joining;

import dev.hivetune.api.PublicApi;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.syntax.tree.Script;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The engine that a script is meant for. */
@PublicApi(onlyMarkedMembers = true)
public enum Target {
    @PublicApi
    HIVE2("Hive 2", Dialect.HIVE_2),
    @PublicApi
    HIVE3("Hive 3", Dialect.HIVE_3),
    @PublicApi
    HIVE4("Hive 4", Dialect.HIVE_4),
    /** Nobody said which. What is printed must be right on every version, and speed is judged for Hive 4 on Tez. */
    @PublicApi
    ANY_HIVE("Hive", Dialect.HIVE_4),
    SPARK3("Spark 3", Dialect.SPARK_3),
    SPARK4("Spark 4", Dialect.SPARK_4),
    /** Spark of unknown version. What is printed must be right on both, and speed is judged for Spark 3.5. */
    ANY_SPARK("Spark", Dialect.SPARK_3);

    /** The targets that name one version of Spark, oldest first. */
    public static final List<Target> SPARK_VERSIONS = List.of(SPARK3, SPARK4);

    /** The targets that name one version of Hive, oldest first. */
    public static final List<Target> HIVE_VERSIONS = List.of(HIVE2, HIVE3, HIVE4);

    private final String title;
    private final Dialect dialect;

    Target(String title, Dialect dialect) {
        this.title = title;
        this.dialect = dialect;
    }

    public static Optional<Target> named(String name) {
        return Stream.concat(HIVE_VERSIONS.stream(), SPARK_VERSIONS.stream())
                .filter(target -> target.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The versions on which output must be right. */
    public List<Target> versions() {
        return this == ANY_HIVE ? HIVE_VERSIONS : this == ANY_SPARK ? SPARK_VERSIONS : List.of(this);
    }

    public boolean mayBe(Target version) {
        return versions().contains(version);
    }

    public boolean isSpark() {
        return this == ANY_SPARK || SPARK_VERSIONS.contains(this);
    }

    /** A script as this engine reads it. The parser gives Hive's reading. */
    public Script read(Script script) {
        return isSpark() ? script.onSpark() : script;
    }

    /** The one version by which speed is judged, and whose answers the embedded engine gives. */
    public Target assumed() {
        return this == ANY_HIVE ? HIVE4 : this == ANY_SPARK ? SPARK3 : this;
    }

    /** That of {@link #assumed}. What must be right on each version asks {@link #onAnyVersion} or {@link #onEveryVersion}. */
    public Dialect dialect() {
        return dialect;
    }

    public boolean onAnyVersion(Predicate<Dialect> behaviour) {
        return versions().stream().map(Target::dialect).anyMatch(behaviour);
    }

    public boolean onEveryVersion(Predicate<Dialect> behaviour) {
        return versions().stream().map(Target::dialect).allMatch(behaviour);
    }

    /** The major version of {@link #assumed}. */
    public int version() {
        return isSpark() ? SPARK_VERSIONS.indexOf(assumed()) + 3 : HIVE_VERSIONS.indexOf(assumed()) + 2;
    }

    public String title() {
        return title;
    }

    /** For a message: {@code Hive 3 and 4}. */
    public static String titleOf(List<Target> versions) {
        String numbers = versions.stream()
                .map(version -> String.valueOf(version.version()))
                .collect(joining(", "));
        return "Hive " + numbers.replaceFirst(", (\\d)$", " and $1");
    }
}
