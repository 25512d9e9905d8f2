package dev.hivetune.hivetests.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.target.hive.hazard.HiveHazards;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each hazard is real: on the server that it names, a correct rewrite gives another answer or fails. */
class HazardsOnHiveTest {
    private static final String SETUP = """
            create table t (id int, k string, x double, ts timestamp, tags array<int>) stored as orc;
            insert into t select stack(4,
              1, 'a', cast('0.0' as double), cast('2026-01-01 10:00:00' as timestamp), array(1),
              2, 'b', cast('-0.0' as double), cast('2026-01-02 10:00:00' as timestamp), array(2),
              3, cast(null as string), cast('1' as double), cast('2026-01-03 10:00:00' as timestamp), array(3),
              4, 'a', cast('1' as double), cast('2026-01-03 10:00:00' as timestamp), array(4));
            create table former (id int, k string) tblproperties ('bucketing_version' = '1');
            insert into former select id, k from t;
            create table lists stored as parquet as select id, array(if(id = 2, null, id), 7) tags from t;
            create table bytes (id int, b binary);
            insert into bytes values (1, 'abcdefgh'), (2, 'a'), (3, 'zyxwvuts'), (4, 'a'), (5, 'ab'), (6, 'a'), (7, 'ab');
            create table one_byte (id int, b binary);
            insert into one_byte values (1, 'a'), (2, 'ab');
            create table prices (price decimal(10,2));
            insert into prices values (1), (2);
            create table dates (k string, d date);
            insert into dates values ('a', '0001-01-01');
            create table by_key (id int) partitioned by (k string);
            set hive.exec.dynamic.partition.mode=nonstrict;
            insert into by_key partition (k) select id, k from t;
            create table plain (ts timestamp);
            insert into plain values ('1969-12-31 23:59:59.5');
            create table many (id int, k string) stored as orc;
            insert into many values (1, 'a'), (2, 'b'), (3, 'f'), (4, 'a'), (1, 'c'), (5, 'd'), (6, 'e'), (7, 'e'), (2, 'z');
            create table many_former (id int, k string) stored as textfile tblproperties ('bucketing_version' = '1');
            insert into many_former select id, k from many;
            create table triples (k string, u string, n bigint);
            create table nothing (id int, k string) partitioned by (day string) stored as orc;
            """;

    private static final String SHUFFLED = "set hive.auto.convert.join=false;";
    private static final String REDUCERS = "set mapreduce.job.reduces=4;";
    private static final String WITHOUT_PARTNER = " where not exists (select 1 from former o where o.k = t.k)";
    private static final String TWICE = "(select * from t union all select * from t) u";
    private static final String PINNED_JOIN = "select b.id from former a join many b on a.id = b.id where a.id = 1";
    private static final String VECTORIZED = "set hive.vectorized.execution.enabled=true;";

    private static String reading(String view) {
        return "select v.k, v.a, v.c from " + view + " v left join former o on v.k = o.k where o.k is null";
    }

    private static HazardProof ofMapJoin(String hazard, HiveServer server, String query) {
        return new HazardProof(hazard, server, SHUFFLED + query, query);
    }

    private static String amongOperands(String query) {
        return "select id from by_key where id > 1 union all " + query
                + " union all select cast(id as float) from by_key where id > 0";
    }

    private static final List<HazardProof> PROOFS = List.of(
            HazardProof.of(
                    "JoinOverFinerGroups",
                    HiveServer.HIVE3,
                    REDUCERS
                            + "select distinct a.k, b.k from (select ? id, k from many) a left join (select ? id, k from many) b on a.id = b.id",
                    "",
                    "distinct"),
            HazardProof.of(
                    "GroupingBetweenJoins",
                    HiveServer.HIVE3,
                    REDUCERS + SHUFFLED + "select count(distinct x.k), count(distinct c.k)"
                            + " from (select ? a.id, b.k from many_former a join many_former b on a.id = b.id) x join many_former c on x.id = c.id",
                    "",
                    "distinct"),
            HazardProof.of(
                    "UnusedGlobalAggregate",
                    HiveServer.HIVE4,
                    "select 'done' s from (select ? x.u, x.n from (select max(k) u, count(*) n from many) x) w",
                    "distinct",
                    ""),
            HazardProof.of(
                    "NumberedUnionLabels",
                    HiveServer.HIVE3,
                    "select 1 n union ? select 2 union all select 3",
                    "",
                    "all"),
            HazardProof.of(
                    "GrandTotalOverNewShuffle",
                    HiveServer.HIVE4,
                    "select a.k, count(distinct b.k) from (select ? id, k from nothing) a left join many b on a.id = b.id group by a.k with rollup",
                    "",
                    "distinct"),
            new HazardProof(
                    "LateralViewInUnion",
                    HiveServer.HIVE2,
                    "select id from former group by id union all select 1 from former",
                    "select id from (select id from former group by id) g lateral view explode(array(1)) v as b union all select 1 from former"),
            new HazardProof(
                    "LateralViewInUnion",
                    HiveServer.HIVE3,
                    amongOperands("select id from by_key where k = 'a'"),
                    amongOperands(
                            "select id from (select id from by_key where k = 'a') s lateral view explode(array(1)) v as b")),
            new HazardProof(
                    "FilterAcrossLateralView",
                    HiveServer.HIVE4,
                    "select count(*) n from (select id from t where id > 3 union all select id from t) u",
                    "select count(*) n from t lateral view explode(array(1, 2)) v as b where (b = 1 and id > 3) or b = 2"),
            new HazardProof(
                    "DistinctsUnderSkewData",
                    HiveServer.HIVE4,
                    "set hive.groupby.skewindata=true; select a, b from (select count(distinct k) a from t) x, (select count(distinct id) b, count(*) from t) y",
                    "set hive.groupby.skewindata=true; select a, b from (select count(distinct k) a, count(distinct id) b, count(*) n from t) x where n > 0"),
            HazardProof.of(
                    "DefaultPartitionInRange",
                    HiveServer.HIVE3,
                    "select count(if(k > 'A', 1, null)) n from by_key where k > 'A' ?",
                    "",
                    "or length(k) = 9"),
            new HazardProof(
                    "HiddenDefaultPartition",
                    HiveServer.HIVE4,
                    "select count(*) n from by_key where k is not null",
                    "select count(if(k is not null, 1, null)) n from by_key"),
            ofMapJoin(
                    "AntiJoinLosesNullKeys",
                    HiveServer.HIVE4,
                    "select t.id from t left join former o on t.k = o.k where o.k is null"),
            ofMapJoin("FloatingPointComparison", HiveServer.HIVE4, "select t.id, u.id from t join t u on t.x = u.x"),
            ofMapJoin(
                    "BinaryJoinKey",
                    HiveServer.HIVE3,
                    "set hive.vectorized.execution.enabled=false; set mapreduce.job.reduces=3;"
                            + " select t.id, u.id from bytes t left join one_byte u on t.b = u.b"),
            ofMapJoin(
                    "BucketMapJoinAfterShuffle",
                    HiveServer.HIVE3,
                    "set mapreduce.job.reduces=3; select a.id, count(*), count(b.k)"
                            + " from t a full join t b on a.id = b.id left join t c on a.k = c.k group by a.id"),
            ofMapJoin(
                    "MapJoinBesideSkewJoin",
                    HiveServer.HIVE2,
                    "set hive.optimize.skewjoin=true;"
                            + " select a.id from former a join former b on a.k = b.k join former c on c.id = a.id"),
            ofMapJoin(
                    "MapJoinBesideSkewJoin",
                    HiveServer.HIVE2,
                    "set hive.optimize.skewjoin=true; with s as (select x.id, y.k from former x join former y on x.k = y.k)"
                            + " select count(*), count(distinct a.k) from s a join s b on a.id = b.id join former c on c.id = b.id"),
            ofMapJoin("VectorizedMapJoin", HiveServer.HIVE3, "select t.tags from t left join former o on t.k = o.k"),
            new HazardProof(
                    "VectorizedTimestampKey",
                    HiveServer.HIVE2,
                    VECTORIZED + "select count(distinct k) a, count(distinct ts) b from t",
                    VECTORIZED
                            + "select count(k) a, count(ts) b from (select k, ts from t group by k, ts grouping sets (k, ts)) d"),
            new HazardProof(
                    "UnusedGlobalAggregate",
                    HiveServer.HIVE2,
                    "select 1 one from (select count(distinct k) from t where id > 9) w",
                    "select 1 one from (select count(k) from (select k from t where id > 9 group by k) d) w"),
            new HazardProof(
                    "CostBasedPlannerOff",
                    HiveServer.HIVE4,
                    "select id from (select id from t except select 1) w",
                    "select id from (select id from t except select 1) w distribute by id"),
            new HazardProof(
                    "NotInWithoutPlanner",
                    HiveServer.HIVE3,
                    "select count(distinct id, id) n from former where k not in (select k from former where id = 2)",
                    "select count(distinct id) n from former where k not in (select k from former where id = 2)"),
            new HazardProof(
                    "DistinctsWithoutMapAggregation",
                    HiveServer.HIVE4,
                    "set hive.map.aggr=false; select count(distinct id) a, count(distinct k) b from t having count(*) > 0",
                    "set hive.map.aggr=false; select max(a) a, max(b) b"
                            + " from (select count(distinct id) a, count(distinct k) b from t) w having count(*) > 0"),
            new HazardProof(
                    "GroupingSetsOverCorrelation",
                    HiveServer.HIVE2,
                    "select count(distinct k) a, count(distinct id) b from t where id > (select min(o.id) from former o where o.k = t.k)",
                    "select count(k) a, count(id) b from (select k, id from t where id > (select min(o.id) from former o where o.k = t.k)"
                            + " group by k, id grouping sets (k, id)) d"),
            new HazardProof(
                    "MixedBucketingVersions",
                    HiveServer.HIVE3,
                    SHUFFLED + "set mapreduce.job.reduces=1; select t.id from t join former o on t.id = o.id",
                    SHUFFLED + "set mapreduce.job.reduces=4; select t.id from t join former o on t.id = o.id"),
            new HazardProof(
                    "NumberedUnionLabels",
                    HiveServer.HIVE3,
                    "select 1 n union all select 2",
                    "select 1 n union all select max(m) from (select 2 m union all select 1) u"),
            new HazardProof(
                    "VectorizedNumberCast",
                    HiveServer.HIVE3,
                    "select k, cast(count(distinct id) + 1 as int) n, count(*) > 0 c from t group by k",
                    "select k, cast(count(id) + 1 as int) n, count(*) > 0 c from (select k, id from t group by k, id) d group by k"),
            new HazardProof(
                    "VectorizedComplexValues",
                    HiveServer.HIVE3,
                    "select count(distinct struct(k, id)) a, count(distinct k) b, count(*) > 0 c from t",
                    "select count(v) a, count(k) b, count(*) > 0 c from (select if(grouping(v) = 0, v, null) v, k"
                            + " from (select struct(k, id) v, k from t) s group by v, k grouping sets (v, k)) d"),
            ofMapJoin(
                    "UnreadFilteredSide",
                    HiveServer.HIVE2,
                    "select count(*) n from t left join former o on t.k = o.k and t.id > 1"),
            new HazardProof(
                    "VectorizedParquetCollections",
                    HiveServer.HIVE3,
                    "select tags[0] k, count(distinct id) a, count(*) b from lists group by tags[0]",
                    "select k, count(id) a, sum(n) b from (select tags[0] k, id, count(*) n from lists group by tags[0], id) d group by k"),
            new HazardProof(
                    "UnknownViewReaders",
                    HiveServer.HIVE4,
                    "create view written as select k, count(distinct id) a, count(*) c from t group by k;"
                            + reading("written"),
                    "create view rewritten as select k, count(id) a, sum(n) c from (select k, id, count(*) n, count(*) > 0 s from t group by k, id) d"
                            + " group by k, s;" + reading("rewritten")),
            new HazardProof(
                    "ComplexGroupingKey",
                    HiveServer.HIVE2,
                    "select count(distinct if(id > 1, tags, null)) n from t",
                    "select count(if(v is not null, 1, null)) n from (select v from (select if(id > 1, tags, null) v from t) s group by v) d"),
            new HazardProof(
                    "DecimalAverageType",
                    HiveServer.HIVE3,
                    "set hive.groupby.skewindata=true; select avg(distinct cast(id as decimal(10,2))) a from t",
                    "set hive.groupby.skewindata=true; select avg(m) a from (select cast(id as decimal(10,2)) m from t group by cast(id as decimal(10,2))) d"),
            new HazardProof(
                    "ConstantKeyOverCorrelation",
                    HiveServer.HIVE3,
                    "select 'all' a, count(distinct k) b, count(distinct id) c from t" + WITHOUT_PARTNER
                            + " group by 'all'",
                    "select 'all' a, count(distinct k) b, count(distinct id) c from t" + WITHOUT_PARTNER),
            new HazardProof(
                    "JoinOverUnselectedKey",
                    HiveServer.HIVE3,
                    "set mapreduce.job.reduces=3; select w.id, w.n, u.k from (select id, count(distinct k) n from t group by id) w left join t u on w.id = u.id",
                    "set mapreduce.job.reduces=3; select w.id, w.n, u.k from (select id, count(k) n from (select id, k, count(*) > 0 s from t group by id, k) d"
                            + " group by id, s) w left join t u on w.id = u.id"),
            new HazardProof(
                    "LateralViewOverUnion",
                    HiveServer.HIVE3,
                    "create table unsalted stored as orc as select t.id from t join " + TWICE
                            + " on t.id = u.id; select id from unsalted",
                    "create table salted stored as orc as select t.id from t join (select id, salt from " + TWICE
                            + " lateral view explode(if(u.id in (1), array(0, 1), array(0))) s as salt) u"
                            + " on t.id = u.id and if(t.id in (1), pmod(hash(t.k), 2), 0) = u.salt; select id from salted"),
            HazardProof.of(
                    "DefaultPartitionAboveWindow",
                    HiveServer.HIVE4,
                    "select id from (select id, k, ? m from by_key) w where k is not null and m > 0",
                    "id",
                    "max(id) over (partition by id)"),
            HazardProof.of(
                    "JoinOverWindow",
                    HiveServer.HIVE3,
                    REDUCERS
                            + "with n as (select id, k, row_number() over (partition by id order by k) rn from many) select ?",
                    "k, lag(k) over (partition by id order by rn) earlier from n",
                    "a.k k, b.k earlier from n a left join n b on a.id = b.id and a.rn = b.rn + 1"),
            HazardProof.of(
                    "JoinOnDefaultedKey",
                    HiveServer.HIVE2,
                    "select id, m from ?",
                    "(select id, max(id) over (partition by nvl(k, 'none')) m from t) w",
                    "t join (select nvl(k, 'none') j, max(id) m from t group by nvl(k, 'none')) g on nvl(k, 'none') = j"),
            new HazardProof(
                    "TupleCountWithNulls",
                    HiveServer.HIVE4,
                    "select count(distinct id, k) a, count(distinct k) b from t",
                    "select count(distinct if(k is null, null, id)) a, count(distinct k) b from t"),
            new HazardProof(
                    "DistinctOverGroups",
                    HiveServer.HIVE4,
                    "select distinct 'all' a, count(distinct k) b, count(*) c from t group by 'all'",
                    "select distinct 'all' a, count(k) b, sum(n) c from (select a, k, count(*) n, count(*) > 0 s from (select 'all' a, k from t) r group by a, k) d group by a, s"),
            new HazardProof(
                    "InnerSortByAggregate",
                    HiveServer.HIVE4,
                    "select * from (select count(distinct k) from t order by count(distinct k)) w",
                    "select * from (select count(k) from (select k from t group by k) d order by count(k)) w"),
            new HazardProof(
                    "PinnedDecimalType",
                    HiveServer.HIVE2,
                    "select sum(distinct price) s from prices where price = 1",
                    "select sum(price) s from (select price from prices where price = 1 group by price) d"),
            new HazardProof(
                    "PinnedKeyUnderSets",
                    HiveServer.HIVE4,
                    "select k, count(*) n from t where k = 'a' group by k with cube",
                    "select k, count(*) n from t where k like 'a%' group by k with cube"),
            new HazardProof(
                    "FilterThroughSets",
                    HiveServer.HIVE3,
                    "set hive.cbo.enable=false; select k, id from t group by k, id with cube having k is not null",
                    "set hive.cbo.enable=false; select k, id from t group by k, id grouping sets ((k, id), (k)) having k is not null"),
            new HazardProof(
                    "GrandTotalPastSetLimit",
                    HiveServer.HIVE4,
                    "select count(*) n from t where id > 9 group by k, id with cube",
                    "set hive.new.job.grouping.set.cardinality=3; select count(*) n from t where id > 9 group by k, id with cube"),
            new HazardProof(
                    "VectorizedDefaultInBranch",
                    HiveServer.HIVE3,
                    "select count(distinct k) a, count(distinct id) c, sum(if(id > 1, nvl(id, 0), null)) b from t",
                    "select count(distinct k) a, count(distinct id) c, sum(n) b from (select k, id, sum(if(id > 1, nvl(id, 0), null)) n from t group by k, id) d"),
            HazardProof.of(
                    "VectorizedDecimalChoice",
                    HiveServer.HIVE3,
                    "select s from (select sum(if(price > 1, price, null)) s from prices) g ?",
                    "",
                    "lateral view explode(array(1)) v as b"),
            new HazardProof(
                    "VectorizedDateAsText",
                    HiveServer.HIVE3,
                    "set hive.vectorized.execution.enabled=false; select nvl(d, 'all') d, count(*) n from dates group by d",
                    "select nvl(d, 'all') d, count(*) n from dates group by d"),
            new HazardProof(
                    "SetsOverUniqueRows",
                    HiveServer.HIVE4,
                    "select k, id from t group by k, id with cube",
                    "select k, id from (select k, id from t group by k, id) d group by k, id with cube"),
            new HazardProof(
                    "VectorizedNarrowingCast",
                    HiveServer.HIVE4,
                    "select min(cast(id * 4294967296 - id as int)) m from t",
                    "select min(m) m from (select id, min(cast(id * 4294967296 - id as int)) m from t group by id) d"),
            HazardProof.of(
                    "VectorizedIntOverflow",
                    HiveServer.HIVE4,
                    VECTORIZED + "select count(*) from t ? where id * 2147483647 > 0",
                    "",
                    "lateral view explode(array(1)) v as b"),
            HazardProof.of(
                    "DefaultPartitionAboveLateralView",
                    HiveServer.HIVE3,
                    "select count(*) n from by_key a left join (select id, k from by_key ?) b on a.id = b.id where a.k = b.k",
                    "",
                    "lateral view explode(array(1)) v as salt"),
            HazardProof.of(
                    "VectorizedWindowOfItsKey",
                    HiveServer.HIVE4,
                    "set hive.vectorized.execution.enabled=?; select id, rn, lag(id) over (partition by id order by rn) a,"
                            + " lag(rn) over (partition by id order by rn) b"
                            + " from (select id, row_number() over (partition by id order by k) rn from many) numbered",
                    "false",
                    "true"),
            HazardProof.of(
                    "CopiedKeyOverGroups",
                    HiveServer.HIVE2,
                    "select k, u, max(copied) m from (select k, u, u copied from (select ? k, u, n from triples) a) b group by u, k",
                    "",
                    "distinct"),
            HazardProof.of(
                    "UnreadGroupedLeftSide",
                    HiveServer.HIVE4,
                    "select count(distinct b.k) n from (select ? id from many where k = 'a') a left join many b on a.id = b.id",
                    "",
                    "distinct"),
            ofMapJoin(
                    "InnerBesideOuterMapJoin",
                    HiveServer.HIVE3,
                    "select a.n, a.i, b.n from many m join (select k, count(*) n, min(k) i from many where id < 5 group by k) a on m.k = a.k"
                            + " left join (select k, count(*) n from many where id = 1 group by k) b on m.k = b.k"),
            HazardProof.of(
                    "MergeJoinOfExtremes",
                    HiveServer.HIVE3,
                    SHUFFLED + "select count(distinct a.k), max(b.id) from (select ? k from many) a"
                            + " left join (select k, max(id) id from many group by k) b on a.k = b.k",
                    "",
                    "distinct"),
            new HazardProof(
                    "PinnedJoinKeyInCopy",
                    HiveServer.HIVE2,
                    "create temporary table pairs (id int); with s as (" + PINNED_JOIN + ")"
                            + " insert overwrite table pairs select x.id from s x join s y on x.id = y.id; select count(*) n from pairs",
                    "create temporary table s stored as orc as " + PINNED_JOIN
                            + "; select count(*) n from s x join s y on x.id = y.id"),
            new HazardProof(
                    "UnusedGlobalAggregate",
                    HiveServer.HIVE3,
                    "select n from (select (select count(*) from many) n from t) w",
                    "select n from (select (select count(distinct k) from many) unread, (select count(*) from many) n from t) w"),
            new HazardProof(
                    "VectorizationOnHive2",
                    HiveServer.HIVE2,
                    VECTORIZED + "select id, count(distinct k) n from t group by id with cube",
                    "select id, count(distinct k) n from t group by id with cube"),
            new HazardProof(
                    "FilteredFullJoin",
                    HiveServer.HIVE3,
                    SHUFFLED + "select t.id, u.id from t full join t u on if(t.id = 1 or t.id = 4, null, t.k) = u.k",
                    SHUFFLED + "select t.id, u.id from t full join t u on t.k = u.k and t.id <> 1 and t.id <> 4"),
            new HazardProof(
                    "CopyChangesValues",
                    HiveServer.HIVE4,
                    "select ts from plain",
                    "create temporary table copied stored as orc as select ts from plain; select ts from copied"));

    @Test
    void everyHazardHasAProof() {
        assertThat(HiveHazards.ALL)
                .map(hazard -> hazard.getClass().getSimpleName())
                .containsExactlyInAnyOrderElementsOf(
                        PROOFS.stream().map(HazardProof::hazard).distinct().toList());
    }

    @Test
    void theServerGivesAnotherAnswerOrFails() {
        HazardProof.assertAllHold(
                PROOFS, SETUP, failure -> !failure.getMessage().contains("ParseException"));
    }
}
