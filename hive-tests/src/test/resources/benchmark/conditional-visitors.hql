-- The visitors of each host, in all and under four conditions.
SELECT host,
       count(*) AS views,
       count(DISTINCT visitor) AS visitors,
       count(DISTINCT if(url LIKE '%default%', visitor, NULL)) AS landed,
       count(DISTINCT if(member IS NOT NULL, visitor, NULL)) AS signed_in,
       count(DISTINCT if(url LIKE '%list%', visitor, NULL)) AS browsed,
       count(DISTINCT if(day >= '20151001', visitor, NULL)) AS recent
FROM clicks
WHERE day < '20160101'
GROUP BY host;
