-- A join on a key that is mostly NULL. The low limits make signups count as too big for a map join.
SET hive.auto.convert.join.noconditionaltask.size=1000;
SET hive.mapjoin.smalltable.filesize=1000;
SELECT c.host, count(*) AS views, count(s.moment) AS member_views, max(c.url) AS last_url
FROM clicks c
LEFT JOIN signups s ON s.member = c.member
WHERE c.day < '20160101'
GROUP BY c.host;
