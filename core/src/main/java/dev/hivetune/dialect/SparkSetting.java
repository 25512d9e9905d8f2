package dev.hivetune.dialect;

/** Each of Spark's settings that hivetune reads. The switches among them are on unless a script or {@link Dialect} says otherwise. */
public enum SparkSetting {
    ANSI("spark.sql.ansi.enabled"),
    GROUP_BY_POSITION("spark.sql.groupByOrdinal"),
    /** Off unless it is set. With it, a backslash in a string is no escape. */
    VERBATIM_STRINGS("spark.sql.parser.escapedStringLiterals"),
    SHUFFLE_PARTITIONS("spark.sql.shuffle.partitions"),
    BROADCAST_LIMIT("spark.sql.autoBroadcastJoinThreshold"),
    ADAPTIVE_BROADCAST_LIMIT("spark.sql.adaptive.autoBroadcastJoinThreshold"),
    ADAPTIVE_EXECUTION("spark.sql.adaptive.enabled"),
    ADAPTIVE_SKEW_JOIN("spark.sql.adaptive.skewJoin.enabled");

    /** The default of {@link #BROADCAST_LIMIT}. */
    public static final long BROADCAST_BYTES = 10L << 20;

    private final String key;

    SparkSetting(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }

    /** The key, for messages. */
    @Override
    public String toString() {
        return key;
    }
}
