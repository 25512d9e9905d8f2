-- For each two days, the visitors of both. Every click meets every later click of its visitor.
SELECT earlier.day AS came, later.day AS returned, count(DISTINCT earlier.visitor) AS visitors
FROM clicks earlier
JOIN clicks later ON later.visitor = earlier.visitor
WHERE earlier.day < '20160101' AND later.day < '20160101' AND later.day >= earlier.day
GROUP BY earlier.day, later.day;
