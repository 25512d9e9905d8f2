-- Clicks on two sites by one visitor, or from one address.
WITH one AS (SELECT visitor, address, url FROM clicks WHERE day = '20150921' AND host = 'site1.example.com'),
other AS (SELECT visitor, address FROM clicks WHERE day = '20150921' AND host = 'site2.example.com')
SELECT one.url, count(*) AS pairs
FROM one JOIN other ON one.visitor = other.visitor OR one.address = other.address
GROUP BY one.url;
