-- Map joins on. The MAPJOIN hint, which is the usual advice, is ignored.
SET hive.auto.convert.join=true;
SELECT channels.host, count(clicks.url) AS views
FROM channels
JOIN clicks ON clicks.host = channels.host
WHERE clicks.day < '20160101'
GROUP BY channels.host;
