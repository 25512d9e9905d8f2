#!/bin/bash
# The scheduler runs this once a night, for the day before.
set -e
day=$1
since=$(date -d "$day - 90 days" +%F)

spark-sql --hivevar day="$day" -f jobs/book_stats.hql
bash jobs/genre_views.sh "$day"
hive --hivevar day="$day" -f jobs/funnel.hql
hive --hivevar since="$since" -f jobs/lapsed_readers.hql
hive --hivevar since="$since" -f jobs/best_readers.hql
hive --hivevar since="$since" -f jobs/genre_revenue.hql
