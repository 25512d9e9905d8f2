WITH visits AS (SELECT DISTINCT visitor, day FROM clicks WHERE day < '20160101')
SELECT earlier.day AS came, later.day AS returned, count(*) AS visitors
FROM visits earlier
JOIN visits later ON later.visitor = earlier.visitor
WHERE later.day >= earlier.day
GROUP BY earlier.day, later.day;
