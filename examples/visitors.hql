SELECT COUNT(DISTINCT visitor) AS visitors
FROM web.visits
WHERE day = '2026-03-01';
