-- Views, visitors and addresses of each site in one month.
SELECT site,
       COUNT(*) AS views,
       COUNT(DISTINCT visitor) AS visitors, -- anonymous visits have none
       COUNT(DISTINCT ip) AS addresses
FROM web.visits
WHERE day LIKE '2026-03-%'
GROUP BY site;
