WITH one AS (SELECT visitor, address, url FROM clicks WHERE day = '20150921' AND host = 'site1.example.com'),
other AS (SELECT visitor, address FROM clicks WHERE day = '20150921' AND host = 'site2.example.com')
SELECT url, count(*) AS pairs
FROM (
  SELECT one.url FROM one JOIN other ON one.visitor = other.visitor
  UNION ALL
  SELECT one.url FROM one JOIN other ON one.address = other.address WHERE NOT nvl(one.visitor = other.visitor, false)
) matches
GROUP BY url;
