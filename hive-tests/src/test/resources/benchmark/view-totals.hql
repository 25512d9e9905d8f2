-- Views by host, by page and by both, one below the other.
SELECT kind, name, views
FROM (
  SELECT 'host' AS kind, host AS name, count(*) AS views FROM clicks WHERE day < '20160101' GROUP BY host
  UNION ALL
  SELECT 'page' AS kind, url AS name, count(*) AS views FROM clicks WHERE day < '20160101' GROUP BY url
  UNION ALL
  SELECT 'both' AS kind, concat(host, ' ', url) AS name, count(*) AS views FROM clicks WHERE day < '20160101' GROUP BY host, url
) totals;
