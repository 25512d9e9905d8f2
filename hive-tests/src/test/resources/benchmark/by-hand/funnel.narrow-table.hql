-- One scan into a table. Copying the whole month, which is the usual advice, is slower than no table at all.
CREATE TEMPORARY TABLE steps STORED AS ORC AS
SELECT visitor, member, url, moment FROM clicks
WHERE day BETWEEN '20151001' AND '20151031'
  AND (lower(url) IN ('http://site0.example.com/', 'http://site1.example.com/')
    OR lower(url) LIKE 'http://site1.%' AND url LIKE '%/default.html'
    OR lower(url) LIKE 'http://site2.%' AND lower(url) LIKE '%.html');
SELECT count(*) AS journeys
FROM (SELECT visitor, member, to_date(moment) AS visited FROM steps
      WHERE lower(url) IN ('http://site0.example.com/', 'http://site1.example.com/')) entered
JOIN (SELECT visitor, to_date(moment) AS visited FROM steps
      WHERE lower(url) LIKE 'http://site1.%' AND url LIKE '%/default.html') looked
  ON looked.visitor = entered.visitor AND looked.visited = entered.visited
JOIN (SELECT visitor, to_date(moment) AS visited FROM steps
      WHERE lower(url) LIKE 'http://site2.%' AND lower(url) LIKE '%.html') chose
  ON chose.visitor = entered.visitor AND chose.visited = entered.visited
LEFT JOIN signups ON signups.member = entered.member
WHERE signups.member IS NULL OR signups.moment > entered.visited;
DROP TABLE steps;
