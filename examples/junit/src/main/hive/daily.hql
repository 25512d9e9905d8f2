CREATE TABLE daily AS
SELECT page, SUM(seconds) AS seconds
FROM visits
WHERE day = '${day}'
GROUP BY page;
