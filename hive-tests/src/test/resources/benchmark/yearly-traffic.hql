-- A count and three distinct counts, all in one group.
SELECT substr(day, 1, 4) AS year,
       count(*) AS views,
       count(DISTINCT visitor) AS visitors,
       count(DISTINCT address) AS addresses,
       count(DISTINCT member) AS members
FROM clicks
WHERE substr(day, 1, 4) = '2015'
GROUP BY substr(day, 1, 4);
