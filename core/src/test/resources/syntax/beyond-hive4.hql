-- One statement to a line: what clients, schedulers and older Hives take, and Hive 4's parser does not.
select date, user, timestamp, time, order, group, values, rows, left(a, 1), t.end, 1 as all, 2 percent from table_1 t order by date;
create table t (date string, user string, order int, time bigint, end int);
create table `db.t` (a int null, b int primary key not null);
select a is null = true from t left anti join (values (1, 2)) v (b, c) on true group by grouping sets ((a), ());
select 城市, count(*) 次数 from 访问 group by 城市;
select a_${x}, ${hiveconf:column}, ${a${b}} from ${db}.t_${hivevar:day}_tmp where day = $[yyyyMMdd-1] and ${condition} limit ${n};
select '{{ ds }}', concat('{{', a, '}}') from {{ params.table }} where day > '{{ macros.ds_format(ds, '%Y-%m-%d', '%Y') }}' and n = {{ n }};
insert overwrite table ${target} partition (year = ${year}, ${rest}) select a + interval ${n} day from t;
create table t (a ${type}) clustered by (a) into ${n} buckets stored as ${format};
${setup};
set hive.exec.parallel=true;
set -v;
reset;
add jar /opt/udfs/*.jar;
dfs -ls /logs/*/day=1;
! ls -l;
source /etc/init.hql;
select count(*) as {wiki} from {wiki}.edits_{kind} where year = {year} and day = '{from_date}';
