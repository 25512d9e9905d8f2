-- Three aggregates of the log by host, joined back together.
SELECT everything.host, everything.views, packs.views AS pack_views, members.latest
FROM (SELECT host, count(*) AS views FROM clicks WHERE day < '20160101' GROUP BY host) everything
LEFT JOIN (SELECT host, count(*) AS views FROM clicks WHERE day < '20160101' AND url LIKE '%/pack/%' GROUP BY host) packs
  ON packs.host = everything.host
LEFT JOIN (SELECT host, max(moment) AS latest FROM clicks WHERE day < '20160101' AND member LIKE 'u%' GROUP BY host) members
  ON members.host = everything.host;
