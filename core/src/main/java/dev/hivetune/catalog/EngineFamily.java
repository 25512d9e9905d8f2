package dev.hivetune.catalog;

/** Hive or Spark, in any version. */
public enum EngineFamily {
    HIVE("Hive"),
    SPARK("Spark");

    private final String title;

    EngineFamily(String title) {
        this.title = title;
    }

    public static EngineFamily of(Target target) {
        return target.isSpark() ? SPARK : HIVE;
    }

    public String title() {
        return title;
    }
}
