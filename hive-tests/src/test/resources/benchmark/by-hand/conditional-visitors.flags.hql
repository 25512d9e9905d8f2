-- One row for each visitor, with a flag for each condition. Without the SET, Hive merges the two shuffles again.
SET hive.optimize.reducededuplication=false;
SELECT host, sum(row_count), count(visitor), count(if(landed = 1, visitor, NULL)), count(if(signed_in = 1, visitor, NULL)),
       count(if(browsed = 1, visitor, NULL)), count(if(recent = 1, visitor, NULL))
FROM (
  SELECT host, visitor, count(*) AS row_count,
         max(if(url LIKE '%default%', 1, 0)) AS landed,
         max(if(member IS NOT NULL, 1, 0)) AS signed_in,
         max(if(url LIKE '%list%', 1, 0)) AS browsed,
         max(if(day >= '20151001', 1, 0)) AS recent
  FROM clicks
  WHERE day < '20160101'
  GROUP BY host, visitor
) each_visitor
GROUP BY host;
