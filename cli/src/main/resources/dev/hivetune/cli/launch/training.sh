#!/bin/bash
# Never run. It is checked, so that the classes for shell scripts and for Spark go into the class-data archive.
folder="/opt/etl/$(basename "$0")"
if [ "$#" -ne 1 ]; then day=$(date -d yesterday +%F); else day=$1; fi
hive -f "${folder}/training.hql"
sql="
set spark.sql.shuffle.partition=10;
with marked as (
  select v.code, v.day, n.name, v.price, v.visitor, if(v.id > 1, v.visitor, null) as buyer
  from web.visits v left join web.names n on v.id = n.id
  where v.day = '${day}' and n.name in ('a', 'b')
  union all
  select code, day, 'none', price, visitor, null from web.visits)
insert overwrite table web.totals
select /*+ REPARTITION(1) */ * from (
  select nvl(code, 'all') code, nvl(name, 'all') name, count(distinct visitor) visitors, count(distinct buyer) buyers,
    count(distinct case when price > 1 then visitor end) spenders, sum(price) / count(*) price
  from marked group by cube(code, name, day))
where code != 'all';
select code, name, sum(price), collect_set(visitor)[0], collect_set(day)[0]
from (select *, row_number() over (partition by id order by id) place from web.visits join web.names using (id)) ranked
where place = 1 group by code, name, id with cube;
"
for attempt in 1 2; do
  spark-sql --conf "spark.app.name=totals_${day}" -d day="${day}" -e "$sql" && exit 0
done
echo "failed" >&2
