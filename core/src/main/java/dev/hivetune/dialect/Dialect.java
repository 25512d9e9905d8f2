package dev.hivetune.dialect;

import java.util.Optional;

/**
 * What one version of an engine does in its own way. Each difference has a name here, so that other code asks for the
 * behaviour and never for the version. A difference that a setting decides is a default in {@link HiveSetting}.
 */
public enum Dialect {
    HIVE_2,
    HIVE_3,
    HIVE_4,
    SPARK_3,
    SPARK_4;

    // Queries

    /** An INT has a bit for only 32 grouping keys. Otherwise {@code grouping__id} is a BIGINT. */
    public boolean hasIntGroupingId() {
        return this == HIVE_2;
    }

    /** Whether {@code sum(a)} compiles where {@code a} is a key of grouping sets. */
    public boolean aggregatesGroupingSetKeys() {
        return this == HIVE_4;
    }

    /**
     * Whether grouping sets give the grand total of no rows a row, which they do only if a task runs them. A scan of no
     * partitions has no task, and a stage after a shuffle always has one.
     */
    public boolean totalsNoRowsInAnyTask() {
        return this == HIVE_3 || this == HIVE_4;
    }

    /** Whether an INSERT without a PARTITION clause takes all of its table's partition columns as dynamic. */
    public boolean infersDynamicPartitions() {
        return this != HIVE_2;
    }

    /** Whether SHOW TABLES and the like take {@code %} and {@code _} as wildcards, in place of {@code *} and {@code |}. */
    public boolean showTakesLikePatterns() {
        return this == HIVE_4;
    }

    /** Whether a number in GROUP BY is a position in the select list, unless the session says otherwise. */
    public boolean groupsByPosition() {
        return isSpark();
    }

    /** Whether GROUP BY and later select items can use an item's alias, where no table has a column of that name. */
    public boolean hasLateralAliases() {
        return isSpark();
    }

    /** Whether a subquery's select list and FROM clause see the enclosing query, and not only its conditions. */
    public boolean correlatesEveryClause() {
        return isSpark();
    }

    /** Whether a CTE can read one that is written after it. */
    public boolean hasForwardCtes() {
        return !isSpark();
    }

    /** Whether a key of FULL JOIN … USING is one column, with the value of either side. */
    public boolean mergesFullJoinKeys() {
        return isSpark();
    }

    /** Whether a result without an alias is named by its position, as {@code _c2}, and not by its expression. */
    public boolean numbersUnnamedColumns() {
        return !isSpark();
    }

    /** Whether the empty set of a ROLLUP, a CUBE or GROUPING SETS yields a row even where there is no input. */
    public boolean totalsNoRowsUnderGroupingSets() {
        return !isSpark();
    }

    /** Whether a grouping set that is listed twice yields its rows twice. */
    public boolean keepsRepeatedGroupingSets() {
        return isSpark();
    }

    /** Otherwise {@code grouping()} is a BIGINT. */
    public boolean hasTinyintGrouping() {
        return isSpark();
    }

    /** Whether casts, comparisons and functions are Hive's own, as the embedded engine's are. */
    public boolean hasHiveExpressions() {
        return !isSpark();
    }

    /** Whether a client labels the result {@code t.k} with both names. */
    public boolean labelsColumnsWithTheirTable() {
        return !isSpark();
    }

    /** Whether a name in HAVING is surely the grouped column, where an alias has that name too. */
    public boolean prefersKeysInHaving() {
        return isSpark();
    }

    /** Whether an aggregate takes {@code FILTER (WHERE …)}. */
    public boolean hasFilterClause() {
        return isSpark();
    }

    /** Whether GROUP BY takes {@code a, CUBE (b, c)}. */
    public boolean mixesKeysWithCube() {
        return isSpark();
    }

    /** Whether a bad cast, an overflow or a division by zero is an error, unless the session says otherwise. */
    public boolean isAnsiByDefault() {
        return this == SPARK_4;
    }

    /** Whether a decimal that differs only in precision is compared, cast and stored alike. */
    public boolean storesWiderSumsAlike() {
        return isSpark();
    }

    /** Whether two tables in one FROM clause can have the same alias, as long as no name is ambiguous. */
    public boolean takesRepeatedAliases() {
        return isSpark();
    }

    /** Whether it refuses a name that a subquery has twice. Otherwise it takes the first. */
    public boolean refusesRepeatedColumns() {
        return this != HIVE_2 && this != HIVE_3;
    }

    /** Whether a subquery's two copies of one column count as one. */
    public boolean mergesCopiesOfAColumn() {
        return isSpark();
    }

    /** Whether {@code db.table.column} and {@code struct.*} are names. */
    public boolean hasLongQualifiers() {
        return isSpark();
    }

    /** Whether words such as {@code current_user}, or {@code day} in {@code datediff(day, a, b)}, need no column. */
    public boolean hasBareKeywordValues() {
        return isSpark();
    }

    /** Whether SORT BY, DISTRIBUTE BY and CLUSTER BY can name a column that is not selected. */
    public boolean distributesByUnselectedColumns() {
        return isSpark();
    }

    /** Whether a grouping set can hold a key that GROUP BY does not list before the sets. */
    public boolean groupsByUnlistedKeys() {
        return isSpark();
    }

    /** Whether a grouped select list takes an ambiguous name for the grouping key of that name. */
    public boolean prefersKeysInSelect() {
        return !isSpark();
    }

    /** Whether CREATE TABLE AS makes up another name for a second column with one name, if both come from one table. */
    public boolean renamesRepeatedResults() {
        return this == HIVE_4;
    }

    /** Whether an integer that becomes a TIMESTAMP counts milliseconds, and not seconds. */
    public boolean castsMillisecondsToTimestamps() {
        return !isSpark();
    }

    // Plans

    /** Whether a distinct aggregate is shuffled by its argument too, so that no task gets a whole group. */
    public boolean spreadsDistinctValues() {
        return isSpark();
    }

    /** Whether {@code GROUP BY k} over {@code GROUP BY k, x} may become one shuffle on {@code k}. */
    public boolean mergesShuffles() {
        return !isSpark();
    }

    /** Whether a filter on a partition key that every grouping set has goes to the partition pruner. */
    public boolean prunesByKeysOfEverySet() {
        return !isSpark();
    }

    /** Whether distinct aggregates are refused past {@link HiveSetting#GROUPING_SET_CARDINALITY} sets. */
    public boolean limitsGroupingSets() {
        return !isSpark();
    }

    // Tables

    /** Whether rows go to buckets by Murmur3, and not by Java's hash code. */
    public boolean bucketsByMurmurHash() {
        return this != HIVE_2;
    }

    /** The same, as a new table's {@code bucketing_version}. */
    public String bucketingVersion() {
        return bucketsByMurmurHash() ? "2" : "1";
    }

    /** Whether the SerDe property is {@code colelction.delim}. */
    public boolean misspellsCollectionDelimiter() {
        return this == HIVE_2;
    }

    /** Whether the columns of an ORC file are found by position, unless a property says otherwise. */
    public boolean readsOrcByPosition() {
        return HiveSetting.ORC_BY_POSITION.defaultIn(this).equals(Optional.of("true"));
    }

    /** Whether a job on Tez obeys the table properties that switch ORC and Parquet to positions. */
    public boolean obeysPositionalAccessProperties() {
        return this != HIVE_2;
    }

    /** Whether CHANGE COLUMN takes the column out of its constraints. Otherwise it fails on a table that has any. */
    public boolean changeColumnDropsConstraints() {
        return this == HIVE_4;
    }

    /** Whether a managed table that is not transactional is created as an external one that owns its files. */
    public boolean translatesManagedTablesToExternal() {
        return this == HIVE_4;
    }

    /** Whether {@code `db.table`} in one pair of backticks is a table of that database. */
    public boolean splitsDottedNames() {
        return this == HIVE_2 || this == HIVE_3;
    }

    // Clients

    /** Whether the command {@code hive} may start beeline in place of the CLI. */
    public boolean hiveCommandMayStartBeeline() {
        return this != HIVE_2;
    }

    /** Whether the CLI leaves a statement's comments in it, and so takes a leading one for its first word. */
    public boolean cliKeepsComments() {
        return this == HIVE_2;
    }

    /** Whether the CLI passes over a semicolon between backticks. */
    public boolean cliKnowsBackticks() {
        return this == HIVE_4;
    }

    /** Whether beeline drops all of the text of {@code -e} that follows a comment. */
    public boolean beelineStopsAtComment() {
        return this == HIVE_2;
    }

    private boolean isSpark() {
        return this == SPARK_3 || this == SPARK_4;
    }
}
