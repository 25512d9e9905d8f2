package dev.hivetune.dialect;

import static dev.hivetune.dialect.HiveSetting.Surveying.NOT_SURVEYED;
import static dev.hivetune.dialect.HiveSetting.Surveying.SURVEYED;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each setting that hivetune reads or writes. After the key comes its default: none, one for all versions, or one each
 * for Hive 2, 3 and 4, where null means that the version lacks the setting. A test holds them to each version's HiveConf.
 */
public enum HiveSetting {
    // The session
    /** Apache's builds default to MapReduce in every version. Tez is the distributions' default. */
    EXECUTION_ENGINE("hive.execution.engine", SURVEYED, "mr", "tez", "tez"),
    VARIABLE_SUBSTITUTION("hive.variable.substitute", SURVEYED, "true"),
    VALIDATION("hive.conf.validation", NOT_SURVEYED, "true"),
    LOCAL_TIME_ZONE("hive.local.time.zone", NOT_SURVEYED, null, "LOCAL", "LOCAL"),
    DATETIME_FORMATTER("hive.datetime.formatter", NOT_SURVEYED, null, null, "DATETIME"),
    DEFAULT_FILE_SYSTEM("fs.defaultFS", NOT_SURVEYED),
    LEGACY_DEFAULT_FILE_SYSTEM("fs.default.name", NOT_SURVEYED),

    // The language
    NULLS_LAST("hive.default.nulls.last", SURVEYED, null, null, "true"),
    STRICT_TIMESTAMP_CONVERSION("hive.strict.timestamp.conversion", NOT_SURVEYED, null, null, "true"),
    QUOTED_IDENTIFIERS("hive.support.quoted.identifiers", SURVEYED, "column"),
    GROUP_BY_POSITION("hive.groupby.position.alias", SURVEYED, "false"),
    ORDER_BY_POSITION("hive.orderby.position.alias", SURVEYED, "true"),
    GROUP_AND_ORDER_BY_POSITION("hive.groupby.orderby.position.alias", SURVEYED, "false"),
    REMOVE_ORDER_BY_IN_SUBQUERY("hive.remove.orderby.in.subquery", SURVEYED, null, "true", "true"),
    UNIQUE_COLUMN_NAMES("hive.resultset.use.unique.column.names", SURVEYED, "true"),
    GENERATED_ALIAS_PREFIX("hive.autogen.columnalias.prefix.label", NOT_SURVEYED, "_c"),
    GENERATED_ALIAS_HAS_FUNCTION("hive.autogen.columnalias.prefix.includefuncname", NOT_SURVEYED, "false"),

    // Tables and files
    DEFAULT_FILE_FORMAT("hive.default.fileformat", SURVEYED, "TextFile"),
    DEFAULT_MANAGED_FILE_FORMAT("hive.default.fileformat.managed", SURVEYED, "none"),
    CHECK_FILE_FORMAT("hive.fileformat.check", NOT_SURVEYED, "true"),
    SCHEMA_EVOLUTION("hive.exec.schema.evolution", NOT_SURVEYED, "true"),
    DISALLOW_INCOMPATIBLE_TYPE_CHANGES("hive.metastore.disallow.incompatible.col.type.changes", NOT_SURVEYED, "true"),
    DROP_IGNORES_MISSING("hive.exec.drop.ignorenonexistent", NOT_SURVEYED, "true"),
    /** Also a table property. Before Hive 4 it is only the ORC library's, and off. */
    ORC_BY_POSITION("orc.force.positional.evolution", NOT_SURVEYED, null, null, "true"),
    /** Also a table property. */
    PARQUET_BY_POSITION("parquet.column.index.access", NOT_SURVEYED),
    RECORD_DELIMITER("textinputformat.record.delimiter", NOT_SURVEYED),
    RECURSIVE_INPUT("mapreduce.input.fileinputformat.input.dir.recursive", NOT_SURVEYED),
    LEGACY_RECURSIVE_INPUT("mapred.input.dir.recursive", NOT_SURVEYED),
    SUPPORTS_SUBDIRECTORIES("hive.mapred.supports.subdirectories", NOT_SURVEYED),
    COMPRESS_OUTPUT("hive.exec.compress.output", NOT_SURVEYED, "false"),
    OUTPUT_CODEC("mapreduce.output.fileoutputformat.compress.codec", NOT_SURVEYED),
    MERGE_MAP_FILES("hive.merge.mapfiles", SURVEYED, "true"),
    MERGE_MAPREDUCE_FILES("hive.merge.mapredfiles", SURVEYED, "false"),
    MERGE_TEZ_FILES("hive.merge.tezfiles", SURVEYED, "false"),
    MERGE_SPARK_FILES("hive.merge.sparkfiles", NOT_SURVEYED, "false", "false", null),

    // Partitions
    DYNAMIC_PARTITIONS("hive.exec.dynamic.partition", SURVEYED, "true"),
    DYNAMIC_PARTITION_MODE("hive.exec.dynamic.partition.mode", SURVEYED, "strict", "strict", "nonstrict"),
    MAX_DYNAMIC_PARTITIONS("hive.exec.max.dynamic.partitions", SURVEYED, "1000"),
    MAX_DYNAMIC_PARTITIONS_PER_NODE("hive.exec.max.dynamic.partitions.pernode", SURVEYED, "100"),
    SORT_DYNAMIC_PARTITIONS("hive.optimize.sort.dynamic.partition", SURVEYED, "false", "false", null),
    SORT_DYNAMIC_PARTITIONS_THRESHOLD("hive.optimize.sort.dynamic.partition.threshold", SURVEYED, null, null, "0"),
    ERROR_ON_EMPTY_PARTITION("hive.error.on.empty.partition", NOT_SURVEYED, "false"),
    DEFAULT_PARTITION_NAME("hive.exec.default.partition.name", NOT_SURVEYED, "__HIVE_DEFAULT_PARTITION__"),
    DECODE_PARTITION_NAMES("hive.decode.partition.name", NOT_SURVEYED, "false"),
    MSCK_PATH_VALIDATION("hive.msck.path.validation", NOT_SURVEYED, "throw"),

    // The optimizer
    COST_BASED_OPTIMIZER("hive.cbo.enable", SURVEYED, "true"),
    VECTORIZATION("hive.vectorized.execution.enabled", SURVEYED, "false", "true", "true"),
    SHARED_WORK("hive.optimize.shared.work", SURVEYED, null, "true", "true"),
    REDUCE_DEDUPLICATION("hive.optimize.reducededuplication", SURVEYED, "true"),
    CTE_MATERIALIZE_THRESHOLD("hive.optimize.cte.materialize.threshold", SURVEYED, "-1"),
    CTE_MATERIALIZE_FULL_AGGREGATE_ONLY(
            "hive.optimize.cte.materialize.full.aggregate.only", NOT_SURVEYED, null, null, "true"),
    ANSWER_FROM_STATISTICS("hive.compute.query.using.stats", NOT_SURVEYED, "true"),
    DESERIALIZATION_FACTOR("hive.stats.deserialization.factor", NOT_SURVEYED, "1.0", "10.0", "10.0"),
    GATHER_COLUMN_STATISTICS("hive.stats.column.autogather", NOT_SURVEYED, "false", "true", "true"),
    RESULTS_CACHE("hive.query.results.cache.enabled", NOT_SURVEYED, null, "true", "true"),

    // Aggregation
    MAP_AGGREGATION("hive.map.aggr", SURVEYED, "true"),
    SKEW_IN_DATA("hive.groupby.skewindata", SURVEYED, "false"),
    SPLIT_COUNT_DISTINCT("hive.optimize.countdistinct", SURVEYED, null, "true", "true"),
    GROUPING_SET_CARDINALITY("hive.new.job.grouping.set.cardinality", SURVEYED, "30"),
    DISTINCT_REWRITE("hive.optimize.distinct.rewrite", SURVEYED, "true"),

    // Joins
    AUTO_CONVERT_JOIN("hive.auto.convert.join", SURVEYED, "true"),
    UNCONDITIONAL_MAP_JOIN("hive.auto.convert.join.noconditionaltask", SURVEYED, "true"),
    UNCONDITIONAL_MAP_JOIN_SIZE("hive.auto.convert.join.noconditionaltask.size", SURVEYED, "10000000"),
    SMALL_TABLE_FILE_SIZE("hive.mapjoin.smalltable.filesize", SURVEYED, "25000000"),
    IGNORE_MAP_JOIN_HINT("hive.ignore.mapjoin.hint", SURVEYED, "true"),
    BUCKET_MAP_JOIN("hive.convert.join.bucket.mapjoin.tez", SURVEYED, "false", "true", "true"),
    HYBRID_GRACE_HASH_JOIN("hive.mapjoin.hybridgrace.hashtable", SURVEYED, "true", "true", "false"),
    SKEW_JOIN("hive.optimize.skewjoin", SURVEYED, "false"),
    ANTI_JOIN("hive.auto.convert.anti.join", SURVEYED, null, null, "true"),
    LOCAL_TASK_MEMORY("hive.mapjoin.localtask.max.memory.usage", NOT_SURVEYED, "0.9"),
    LOCAL_TASK_MEMORY_BEFORE_GROUP_BY("hive.mapjoin.followby.gby.localtask.max.memory.usage", NOT_SURVEYED, "0.55"),

    // Tasks
    PARALLEL_JOBS("hive.exec.parallel", NOT_SURVEYED, "false"),
    BYTES_PER_REDUCER("hive.exec.reducers.bytes.per.reducer", SURVEYED, "256000000"),
    MAX_REDUCERS("hive.exec.reducers.max", SURVEYED, "1009"),
    REDUCERS("mapreduce.job.reduces", SURVEYED, "-1"),
    LEGACY_REDUCERS("mapred.reduce.tasks", NOT_SURVEYED),
    TEZ_CONTAINER("hive.tez.container.size", SURVEYED, "-1"),
    MAP_CONTAINER("mapreduce.map.memory.mb", SURVEYED),
    REDUCE_CONTAINER("mapreduce.reduce.memory.mb", SURVEYED),
    TEZ_JAVA_OPTIONS("hive.tez.java.opts", NOT_SURVEYED),
    MAP_JAVA_OPTIONS("mapreduce.map.java.opts", NOT_SURVEYED),
    REDUCE_JAVA_OPTIONS("mapreduce.reduce.java.opts", NOT_SURVEYED),
    SHUFFLE_FETCH_SHARE("mapreduce.reduce.shuffle.memory.limit.percent", NOT_SURVEYED),
    TEZ_QUEUE("tez.queue.name", NOT_SURVEYED),
    MAPREDUCE_QUEUE("mapreduce.job.queuename", NOT_SURVEYED),
    TEZ_MAX_SPLIT("tez.grouping.max-size", NOT_SURVEYED),
    MAPREDUCE_MAX_SPLIT("mapreduce.input.fileinputformat.split.maxsize", NOT_SURVEYED, "256000000"),
    TEZ_SORT_BUFFER("tez.runtime.io.sort.mb", NOT_SURVEYED),
    MAPREDUCE_SORT_BUFFER("mapreduce.task.io.sort.mb", NOT_SURVEYED);

    /** Whether a server's value is fetched, and kept with its statistics. Never for one that may hold a secret. */
    enum Surveying {
        SURVEYED,
        NOT_SURVEYED
    }

    private static final Map<String, HiveSetting> BY_KEY =
            Stream.of(values()).collect(toUnmodifiableMap(HiveSetting::key, setting -> setting));

    private final String key;
    private final Surveying surveying;
    private final @Nullable String onHive2;
    private final @Nullable String onHive3;
    private final @Nullable String onHive4;

    HiveSetting(String key, Surveying surveying) {
        this(key, surveying, null);
    }

    HiveSetting(String key, Surveying surveying, @Nullable String byDefault) {
        this(key, surveying, byDefault, byDefault, byDefault);
    }

    HiveSetting(
            String key,
            Surveying surveying,
            @Nullable String onHive2,
            @Nullable String onHive3,
            @Nullable String onHive4) {
        this.key = key;
        this.surveying = surveying;
        this.onHive2 = onHive2;
        this.onHive3 = onHive3;
        this.onHive4 = onHive4;
    }

    public static Optional<HiveSetting> withKey(String key) {
        return Optional.ofNullable(BY_KEY.get(key));
    }

    public String key() {
        return key;
    }

    public boolean isSurveyed() {
        return surveying == SURVEYED;
    }

    public Optional<String> defaultIn(Dialect dialect) {
        return Optional.ofNullable(
                switch (dialect) {
                    // Spark carries the classes of Hive 2.3.
                    case HIVE_2, SPARK_3, SPARK_4 -> onHive2;
                    case HIVE_3 -> onHive3;
                    case HIVE_4 -> onHive4;
                });
    }

    /** One that has no default anywhere is taken to be in every version. */
    public boolean existsIn(Dialect dialect) {
        return defaultIn(dialect).isPresent() || (onHive2 == null && onHive3 == null && onHive4 == null);
    }

    /** The key, for messages and SET statements. */
    @Override
    public String toString() {
        return key;
    }
}
