SELECT host, count(*) AS views, sum(if(url LIKE '%/pack/%', 1, NULL)) AS pack_views, max(if(member LIKE 'u%', moment, NULL)) AS latest
FROM clicks
WHERE day < '20160101'
GROUP BY host;
