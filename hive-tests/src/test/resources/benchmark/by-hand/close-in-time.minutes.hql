WITH one AS (SELECT url, unix_timestamp(moment) AS sec FROM clicks WHERE day = '20150921' AND host = 'site1.example.com'),
other AS (SELECT unix_timestamp(moment) AS sec FROM clicks WHERE day = '20150921' AND host = 'site2.example.com')
SELECT one.url, count(*) AS pairs
FROM one
JOIN (SELECT sec, sec DIV 60 + step AS slot FROM other LATERAL VIEW explode(array(0, 1)) steps AS step) spread ON one.sec DIV 60 = spread.slot
WHERE one.sec BETWEEN spread.sec AND spread.sec + 59
GROUP BY one.url;
