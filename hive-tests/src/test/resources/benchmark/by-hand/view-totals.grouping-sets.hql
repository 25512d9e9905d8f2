SELECT CASE WHEN url IS NULL THEN 'host' WHEN host IS NULL THEN 'page' ELSE 'both' END AS kind, concat_ws(' ', host, url) AS name, count(*) AS views
FROM clicks
WHERE day < '20160101'
GROUP BY host, url GROUPING SETS (host, url, (host, url));
