-- Clicks on one site within a minute after a click on another.
WITH one AS (SELECT url, unix_timestamp(moment) AS sec FROM clicks WHERE day = '20150921' AND host = 'site1.example.com'),
other AS (SELECT unix_timestamp(moment) AS sec FROM clicks WHERE day = '20150921' AND host = 'site2.example.com')
SELECT one.url, count(*) AS pairs
FROM one JOIN other ON one.sec BETWEEN other.sec AND other.sec + 59
GROUP BY one.url;
