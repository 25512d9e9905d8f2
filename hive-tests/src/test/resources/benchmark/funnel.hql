-- Visitors who took three steps in a day: three scans of the same nine days.
SELECT count(*) AS journeys
FROM (SELECT visitor, member, to_date(moment) AS visited FROM clicks
      WHERE day BETWEEN '20151001' AND '20151031' AND lower(url) IN ('http://site0.example.com/', 'http://site1.example.com/')) entered
JOIN (SELECT visitor, to_date(moment) AS visited FROM clicks
      WHERE day BETWEEN '20151001' AND '20151031' AND lower(url) LIKE 'http://site1.%' AND url LIKE '%/default.html') looked
  ON looked.visitor = entered.visitor AND looked.visited = entered.visited
JOIN (SELECT visitor, to_date(moment) AS visited FROM clicks
      WHERE day BETWEEN '20151001' AND '20151031' AND lower(url) LIKE 'http://site2.%' AND lower(url) LIKE '%.html') chose
  ON chose.visitor = entered.visitor AND chose.visited = entered.visited
LEFT JOIN signups ON signups.member = entered.member
WHERE signups.member IS NULL OR signups.moment > entered.visited;
