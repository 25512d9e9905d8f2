-- Seven rows joined to the log with map joins off. One of them matches 60% of the clicks.
SET hive.auto.convert.join=false;
SELECT channels.host, count(clicks.url) AS views
FROM channels
JOIN clicks ON clicks.host = channels.host
WHERE clicks.day < '20160101'
GROUP BY channels.host;
