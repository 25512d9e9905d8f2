-- Rows without a key go around the join.
SET hive.auto.convert.join.noconditionaltask.size=1000;
SET hive.mapjoin.smalltable.filesize=1000;
SELECT host, count(*), count(signed_up), max(url)
FROM (
  SELECT host, url, cast(NULL AS string) AS signed_up FROM clicks WHERE day < '20160101' AND member IS NULL
  UNION ALL
  SELECT c.host, c.url, s.moment AS signed_up
  FROM clicks c
  LEFT JOIN signups s ON s.member = c.member
  WHERE c.day < '20160101' AND c.member IS NOT NULL
) all_clicks
GROUP BY host;
